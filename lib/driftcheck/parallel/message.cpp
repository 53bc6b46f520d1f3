#include "driftcheck/parallel/message.hpp"

#include "driftcheck/base/error.hpp"
#include "driftcheck/parallel/archive.hpp"

namespace driftcheck {
namespace {

struct Message {
  enum class Kind : std::int32_t { fine, bad_input, bad_setting, imprecise, cancelled, unfinished };
  Kind kind = Kind::fine;
  std::string content;  ///< the bytes, or the error's text
  std::string setting;  ///< the one that is bad

  void transfer(Archive& archive) { archive(kind, content, setting); }
};

}  // namespace

std::string compose_message(const std::function<std::string()>& compose) {
  using enum Message::Kind;
  Message message;
  try {
    message = {fine, compose()};
  } catch (const SettingError& error) {
    message = {bad_setting, error.what(), error.setting()};
  } catch (const InputError& error) {
    message = {bad_input, error.what()};
  } catch (const PrecisionError& error) {
    message = {imprecise, error.what()};
  } catch (const Cancelled&) {
    message = {cancelled};
  } catch (const std::bad_alloc&) {
    message = {unfinished, "out of memory"};
  } catch (const std::exception& error) {
    message = {unfinished, error.what()};
  }
  return to_bytes(message);
}

std::string open_message(std::string_view message) {
  Message opened;
  load_bytes(message, opened);
  auto& [kind, content, setting] = opened;
  switch (kind) {
    case Message::Kind::fine: return std::move(content);
    case Message::Kind::bad_input: throw InputError(content);
    case Message::Kind::bad_setting: throw SettingError(setting, content);
    case Message::Kind::imprecise: throw PrecisionError(content);
    case Message::Kind::cancelled: throw Cancelled();
    case Message::Kind::unfinished: break;
  }
  throw WorkError(content);
}

std::string from_rank_0(Cluster& cluster, const std::function<std::string()>& compose) {
  return open_message(cluster.broadcast(cluster.rank() == 0 ? compose_message(compose) : ""));
}

}  // namespace driftcheck
