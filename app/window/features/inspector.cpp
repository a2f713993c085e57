#include "ui/inspector/inspector.hpp"

namespace sat {
namespace {

const bool inspector_registered = register_feature<Inspector>(50);

}  // namespace
}  // namespace sat
