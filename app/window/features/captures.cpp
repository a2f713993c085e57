#include "ui/captures/capture_feature.hpp"

namespace sat {
namespace {

// First, because --follow waits for a missing file that the others would refuse.
const bool captures_registered = register_feature<CaptureFeature>(
    5,
    {{CaptureFeature::follow_option, "Keep reading a capture that a running game is still writing", false}});

}  // namespace
}  // namespace sat
