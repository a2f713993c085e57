#include "core/evidence/body_sample.hpp"

#include <fmt/format.h>

namespace sat {

std::string BodySample::name() const {
  const std::string body = id.is_number ? "body " + id.text : fmt::format("body \"{}\"", id.text);
  const std::string& given = solid->definition->name;
  return given.empty() ? body : fmt::format("{} ({})", body, given);
}

}  // namespace sat
