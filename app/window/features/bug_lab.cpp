#include "ui/bug_lab/bug_lab.hpp"

namespace sat {
namespace {

const bool bug_lab_registered = register_feature<BugLab>(450);

}  // namespace
}  // namespace sat
