#include "driftcheck/base/error.hpp"

namespace driftcheck {
namespace {

std::string naming_the_setting(const std::string& setting, const std::string& message) {
  const std::string marked = '`' + setting + '`';
  return message.find(marked) == std::string::npos ? marked + ": " + message : message;
}

}  // namespace

SettingError::SettingError(const std::string& setting, const std::string& message)
    : InputError(naming_the_setting(setting, message)),
      setting_(std::make_shared<const std::string>(setting)) {}

}  // namespace driftcheck
