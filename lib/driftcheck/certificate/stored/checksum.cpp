#include "driftcheck/certificate/stored/checksum.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/crc.hpp>

namespace driftcheck {
namespace {

/// The form that docs/certificates.md fixes.
void write_canonically(const Value& value, std::string& bytes) {
  if (const auto* text = value.get_if<std::string>()) {
    bytes += fmt::format("s{}:{}", text->size(), *text);
  } else if (const auto* items = value.get_if<List>()) {
    bytes += '[';
    for (const Value& item : *items) write_canonically(item, bytes);
    bytes += ']';
  } else if (const auto* fields = value.get_if<Record>()) {
    bytes += '{';
    for (const auto& [key, field] : *fields) {
      write_canonically(key, bytes);
      write_canonically(field, bytes);
    }
    bytes += '}';
  } else if (const auto* truth = value.get_if<bool>()) {
    bytes += *truth ? 't' : 'f';
  } else if (const auto* whole = value.get_if<Integer>()) {
    write_canonically(to_double(Rational(*whole)), bytes);  // some tools rewrite 1.0 as 1
  } else if (const auto* figure = value.get_if<double>()) {
    bytes += fmt::format("{:.16e};", *figure + 0.0);
  } else {
    bytes += 'n';
  }
}

std::string checksum_without(const Names& left_out, Record fields) {
  std::erase_if(fields, [&](const Field& field) { return std::ranges::count(left_out, field.key) > 0; });
  std::string bytes;
  write_canonically(std::move(fields), bytes);
  boost::crc_32_type crc;
  crc.process_bytes(bytes.data(), bytes.size());
  return fmt::format("crc32:{:08x}", crc.checksum());
}

}  // namespace

std::string checksum_of(const Stored& result) {
  return checksum_without({"checksum", "file_checksum", "command", "inputs", "provenance", "schema"},
                          result.fields());
}

std::string file_checksum_of(const Stored& file) {
  return checksum_without({"file_checksum"}, file.fields());
}

}  // namespace driftcheck
