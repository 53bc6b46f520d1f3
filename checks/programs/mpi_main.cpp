#define OMPI_SKIP_MPICXX 1
#include <mpi.h>

#include <algorithm>
#include <chrono>
#include <iostream>
#include <sstream>
#include <thread>

#include "checks/commands/entry_point.hpp"
#include "driftcheck/parallel/cluster.hpp"

namespace {

/// Open MPI aborts the whole job if a call fails, so none is checked here. Messages go one rank at a
/// time and in pieces, because a count in MPI is an int.
class MpiCluster : public driftcheck::Cluster {
 public:
  MpiCluster(int& argc, char**& argv) {
    int provided = 0;
    MPI_Init_thread(&argc, &argv, MPI_THREAD_SERIALIZED, &provided);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank_);
    MPI_Comm_size(MPI_COMM_WORLD, &size_);
    MPI_Comm_dup(MPI_COMM_WORLD, &farewell_);
  }
  ~MpiCluster() override {
    MPI_Comm_free(&farewell_);
    MPI_Finalize();
  }
  MpiCluster(const MpiCluster&) = delete;
  MpiCluster& operator=(const MpiCluster&) = delete;

  [[nodiscard]] int rank() const override { return rank_; }
  [[nodiscard]] int size() const override { return size_; }

  std::vector<std::string> gather(std::string message) override {
    if (rank_ != 0) {
      move(message, [](void* data, int bytes) { MPI_Send(data, bytes, MPI_BYTE, 0, 0, MPI_COMM_WORLD); });
      return {};
    }
    std::vector<std::string> messages(size_);
    messages[0] = std::move(message);
    for (int from = 1; from < size_; ++from) {
      move(messages[from], [from](void* data, int bytes) {
        MPI_Recv(data, bytes, MPI_BYTE, from, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
      });
    }
    return messages;
  }

  std::string broadcast(std::string message) override {
    move(message, [](void* data, int bytes) { MPI_Bcast(data, bytes, MPI_BYTE, 0, MPI_COMM_WORLD); });
    return message;
  }

  /// Waits for the other ranks. One that failed alone, say on a file that only its node lacks, would
  /// leave them waiting for ever, so after a while it speaks up and ends the job. One whose failure
  /// rank 0 did not share speaks up too.
  void finish(int status, const std::string& unheard) const {
    constexpr int first_error_status = 2;
    constexpr double patience_in_seconds = 20;
    MPI_Request everyone = MPI_REQUEST_NULL;
    std::vector<int> statuses(size_);
    MPI_Iallgather(&status, 1, MPI_INT, statuses.data(), 1, MPI_INT, farewell_, &everyone);
    const auto speak_up = [&] { std::cerr << "driftcheck: rank " << rank_ << " failed alone\n" << unheard; };
    const double start = MPI_Wtime();
    for (int done = 0; done == 0; MPI_Test(&everyone, &done, MPI_STATUS_IGNORE)) {
      if (status >= first_error_status && MPI_Wtime() - start > patience_in_seconds) {
        speak_up();
        MPI_Abort(MPI_COMM_WORLD, status);
      }
      std::this_thread::sleep_for(std::chrono::milliseconds(1));
    }
    if (status >= first_error_status && status != statuses[0]) speak_up();
  }

 private:
  /// The length and then the bytes, for the sender and the receiver alike.
  template <class Transfer>
  static void move(std::string& message, Transfer transfer) {
    constexpr std::size_t piece = 1 << 30;
    std::size_t length = message.size();
    transfer(&length, sizeof length);
    message.resize(length);
    for (std::size_t done = 0; done < length; done += piece)
      transfer(&message[done], static_cast<int>(std::min(piece, length - done)));
  }

  int rank_ = 0;
  int size_ = 1;
  /// For `finish` alone: a rank that failed gets there while the others may be in another collective call.
  MPI_Comm farewell_ = MPI_COMM_NULL;
};

}  // namespace

int main(int argc, char** argv) {
  MpiCluster cluster(argc, argv);
  std::ostringstream unheard;
  const int status = driftcheck::run_main({argv, argv + argc}, {.cluster = &cluster, .unheard = &unheard});
  cluster.finish(status, unheard.str());
  return status;
}
