#include "ui/figures/figure_export.hpp"

namespace sat {
namespace {

const bool figure_export_registered = register_feature<FigureExport>(440);

}  // namespace
}  // namespace sat
