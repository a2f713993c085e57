#include "ui/captures/capture_feature.hpp"

namespace sat {
namespace {

const bool captures_registered = register_feature<CaptureFeature>(
    20,
    {{CaptureFeature::follow_option, "Keep reading a capture that a running game is still writing", false}});

}  // namespace
}  // namespace sat
