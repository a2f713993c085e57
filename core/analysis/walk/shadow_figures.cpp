#include "core/analysis/walk/shadow_figures.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/analysis/walk/notation.hpp"
#include "core/geometry/ring.hpp"

namespace sat::walk {
namespace {

constexpr int most_extra_decimals = 3;  // for a fine overlap; any more, and the row would not fit

// In steps of the last decimal. Adding zero turns -0 into 0.
double in_last_places(double value, int decimals) {
  return std::round(value * std::pow(10.0, decimals)) + 0.0;
}

std::string written(double last_places, int decimals) {
  return fmt::format("{:.{}f}", last_places / std::pow(10.0, decimals), decimals);
}

}  // namespace

ShadowFigures::ShadowFigures(const Trace& trace) {
  Aabb box = bounds_of_points(trace.a.vertices).grown(trace.a.radius);
  box.include(bounds_of_points(trace.b.vertices).grown(trace.b.radius));
  const double size = length(box.size());
  if (!(size > 0) || !std::isfinite(size)) return;
  // Any further out, and the digits that are shown would all go to the pair's position.
  if (length(box.center()) > 5 * size) zero_ = trace.a.vertices.front();
  const double largest = length(box.center() - zero_.value_or(Vec2{})) + size / 2;
  const int power = static_cast<int>(std::floor(std::log10(largest)));
  if (power < -1 || power > 3) {
    unit_ = std::pow(10.0, power);
  } else {
    decimals_ = std::clamp(2 - power, 0, 2);
  }
}

ShadowFigures::Row ShadowFigures::row(const AxisTest& test) const {
  const double shift = zero_ ? dot(*zero_, test.axis) : 0;
  const auto measured = [&](const Extreme& end) { return (end.value - shift) / unit_; };
  // Half a pixel is not rounded away.
  const auto plain = [&](const Extreme& end) {
    const bool is_half = decimals_ == 0 && std::abs(std::remainder(measured(end), 1.0)) == 0.5;
    const int decimals = is_half ? 1 : decimals_;
    return written(in_last_places(measured(end), decimals), decimals);
  };
  Row row{plain(test.a.min), plain(test.a.max), plain(test.b.min), plain(test.b.max),
          short_number(test.overlap / unit_)};

  const double forward = test.a.max.value - test.b.min.value;
  const double back = test.b.max.value - test.a.min.value;
  const double overlap = test.overlap / unit_;
  // A fault's overlap may be no such difference, and is then shown as it is.
  if (!(std::abs(std::min(forward, back) / unit_ - overlap) <= 1e-6)) return row;

  // Two digits of the overlap, unless fewer are exact.
  int decimals = decimals_;
  const auto is_coarse = [&] {
    const double places = overlap * std::pow(10.0, decimals);
    return std::abs(places) < 9.5 && std::abs(places - std::round(places)) > 1e-6;
  };
  while (decimals < decimals_ + most_extra_decimals && is_coarse()) ++decimals;

  const bool is_forward = forward <= back;
  const double high = measured(is_forward ? test.a.max : test.b.max);
  const double low = measured(is_forward ? test.b.min : test.a.min);
  const double across = in_last_places(overlap, decimals);
  // Of three rounded numbers, one may have to give a last place. It is the end that was less round.
  const auto roughness = [&](double value) {
    return std::abs(value * std::pow(10.0, decimals) - in_last_places(value, decimals));
  };
  const double top = roughness(high) <= roughness(low) ? in_last_places(high, decimals)
                                                       : in_last_places(low, decimals) + across;
  (is_forward ? row.a_max : row.b_max) = written(top, decimals);
  (is_forward ? row.b_min : row.a_min) = written(top - across + 0.0, decimals);
  // The other two ends must not seem to overlap less, as coarse ones can when it is a close call.
  const double far_high = measured(is_forward ? test.b.max : test.a.max);
  const double far_low = measured(is_forward ? test.a.min : test.b.min);
  if (far_high - far_low - std::pow(10.0, -decimals_) < across / std::pow(10.0, decimals)) {
    const double bottom = in_last_places(far_low, decimals);
    (is_forward ? row.a_min : row.b_min) = written(bottom, decimals);
    (is_forward ? row.b_max : row.a_max) =
        written(std::max(in_last_places(far_high, decimals), bottom + across + 0.0), decimals);
  }
  row.overlap = across == 0 && std::abs(overlap) > 1e-12 ? "≈0" : written(across, decimals);
  return row;
}

std::string ShadowFigures::remark() const {
  std::string words = unit_ == 1 ? "" : fmt::format(" in units of {:g}", unit_);
  if (zero_) words += fmt::format(" from ({:.10g}, {:.10g})", zero_->x, zero_->y);
  return words.empty() ? words : "This table is measured" + words + ".";
}

}  // namespace sat::walk
