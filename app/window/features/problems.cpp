#include "ui/problems/problems_panel.hpp"

namespace sat {
namespace {

const bool problems_registered = register_feature<ProblemsPanel>(540);

}  // namespace
}  // namespace sat
