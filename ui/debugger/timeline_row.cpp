#include "ui/debugger/timeline_row.hpp"

#include <fmt/format.h>
#include <imgui.h>

#include <algorithm>
#include <cmath>

#include "ui/widgets/fonts.hpp"
#include "ui/widgets/widgets.hpp"

namespace sat::ui::debugger {
namespace {

// Maps frames to pixels along the scrubber.
struct ScrubberTrack {
  float left = 0;
  float right = 0;
  float top = 0;
  float bottom = 0;
  std::uint64_t first = 0;
  std::uint64_t last = 0;

  float middle() const { return (top + bottom) / 2; }
  float x_of(std::uint64_t frame) const {
    if (last == first) return left;
    const auto share =
        static_cast<double>(std::clamp(frame, first, last) - first) / static_cast<double>(last - first);
    return left + (right - left) * static_cast<float>(share);
  }
  std::uint64_t frame_at(float x) const {
    const double share = std::clamp(static_cast<double>((x - left) / (right - left)), 0.0, 1.0);
    return first + static_cast<std::uint64_t>(std::llround(share * static_cast<double>(last - first)));
  }

  // The mark under the pointer, which takes the upper half of the track.
  template <class Item>
  const Item* mark_at(const std::vector<Item>& items, ImVec2 pointer) const {
    const Item* nearest = nullptr;
    float reach = scaled(5);
    if (pointer.y > middle()) return nearest;
    for (const Item& item : items) {
      const float distance = std::abs(x_of(item.frame) - pointer.x);
      if (distance >= reach) continue;
      reach = distance;
      nearest = &item;
    }
    return nearest;
  }
};

void paint_scrubber(const ScrubberTrack& track, const TimelineStatus& status,
                    const std::vector<monitor::BreakHit>& marks, const std::vector<FrameFlag>& flags,
                    const render::Palette& palette) {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const float y = track.middle();
  const float half = scaled(2);
  const float head = track.x_of(status.seeking.value_or(status.frame));
  list.AddRectFilled({track.left, y - half}, {track.right, y + half}, to_packed(palette.muted.faded(0.35)),
                     half);
  list.AddRectFilled({track.left, y - half}, {track.x_of(status.frame), y + half}, to_packed(palette.accent),
                     half);
  for (const std::uint64_t frame : status.edit_frames) {
    const float x = track.x_of(frame);
    list.AddLine({x, y + scaled(4)}, {x, track.bottom}, to_packed(palette.text), scaled(1.5));
  }
  list.AddCircleFilled({head, y}, scaled(6), to_packed(palette.text));
  const float size = scaled(4);
  for (const FrameFlag& flag : flags) {
    const float x = track.x_of(flag.frame);
    list.AddRectFilled({x - size / 2, track.top}, {x + size / 2, y - half}, to_packed(palette.warning));
  }
  for (const monitor::BreakHit& mark : marks) {
    const float x = track.x_of(mark.frame);
    list.AddTriangleFilled({x - size, track.top}, {x + size, track.top}, {x, y - half},
                           to_packed(palette.error));
  }
}

std::optional<monitor::BreakHit> draw_scrubber(FrameSource& source, const render::Palette& palette,
                                               const TimelineStatus& status, float width) {
  ImGui::InvisibleButton("##scrubber", {std::max(width, scaled(40)), ImGui::GetFrameHeight()});
  name_item("Timeline");
  const ImVec2 low = ImGui::GetItemRectMin();
  const ImVec2 high = ImGui::GetItemRectMax();
  const std::uint64_t shown = status.seeking.value_or(status.frame);
  const ScrubberTrack track{low.x + scaled(7),
                            high.x - scaled(7),
                            low.y,
                            high.y,
                            status.first_frame,
                            std::max(status.last_frame, shown)};
  const std::shared_ptr<const monitor::Report> report = source.report();
  const std::vector<FrameFlag> flags = source.flags();
  paint_scrubber(track, status, report->marks, flags, palette);
  if (!ImGui::IsItemHovered() && !ImGui::IsItemActive()) return std::nullopt;

  const ImVec2 pointer = ImGui::GetIO().MousePos;
  const bool dragging = ImGui::IsItemActive() && ImGui::IsMouseDragging(ImGuiMouseButton_Left, 2);
  const monitor::BreakHit* mark = dragging ? nullptr : track.mark_at(report->marks, pointer);
  const FrameFlag* flag = dragging || mark != nullptr ? nullptr : track.mark_at(flags, pointer);
  std::uint64_t frame = track.frame_at(pointer.x);
  std::string text =
      "Drag to scrub. Triangles are breakpoints that were hit, bars are changes of a setting or a capture's "
      "findings, and ticks below are your edits.";
  if (mark != nullptr) std::tie(frame, text) = std::tie(mark->frame, mark->message);
  if (flag != nullptr) std::tie(frame, text) = std::tie(flag->frame, flag->text);
  if (!ImGui::IsItemActive()) tooltip(fmt::format("Frame {}\n{}", source.frame_name(frame), text));

  if (ImGui::IsItemActivated() && mark != nullptr) return *mark;
  if (ImGui::IsItemActivated() || (dragging && frame != shown)) source.seek(frame);
  return std::nullopt;
}

void draw_frame_popup(FrameSource& source, const TimelineStatus& status,
                      const std::function<void()>& history_controls) {
  const bool live = !source.recorded();
  ImGui::SetNextWindowSize({scaled(330), 0});
  if (!ImGui::BeginPopup("##history")) return;
  auto frame = static_cast<double>(status.seeking.value_or(status.frame));
  const char* help =
      live ? "A frame past the last is simulated" : "Counted from the recording's first, which is 0";
  if (number_row("Go to frame", frame, std::nullopt, help, static_cast<double>(status.first_frame),
                 live ? 1e9 : static_cast<double>(status.last_frame))) {
    source.seek(static_cast<std::uint64_t>(frame));
    ImGui::CloseCurrentPopup();
  }
  if (live) history_controls();
  ImGui::EndPopup();
}

}  // namespace

std::vector<PlotMark> plot_marks_of(const FrameSource& source) {
  std::vector<FrameFlag> flags = source.flags();
  std::vector<PlotMark> marks;
  marks.reserve(flags.size());
  for (FrameFlag& flag : flags) marks.push_back({static_cast<double>(flag.frame), std::move(flag.text)});
  return marks;
}

std::optional<monitor::BreakHit> draw_timeline_row(FrameSource& source, const render::Palette& palette,
                                                   const std::function<void()>& history_controls) {
  const TimelineStatus status = source.status();
  const bool has_past = status.seeking.value_or(status.frame) > status.first_frame;
  const bool backward = source.direction() < 0;
  if (icon_button("Play backward", backward ? Icon::pause : Icon::play_back, "Play backward (Shift+,)",
                  has_past))
    source.play(backward ? 0 : -1);
  ImGui::SameLine();
  if (icon_button("Step back", Icon::step_back, "One step back (,)", has_past)) source.step_back();
  ImGui::SameLine();

  // Its width follows the number of digits alone, so that the scrubber holds still.
  const std::string last = source.frame_name(std::max(status.last_frame, status.seeking.value_or(0)));
  const std::string widest =
      fmt::format("{0} / {0}", std::string(std::max<std::size_t>(last.size(), 4), '0'));
  const ImGuiStyle& style = ImGui::GetStyle();
  const float counter_width = ImGui::CalcTextSize(widest.c_str()).x + 2 * style.FramePadding.x;
  std::optional<monitor::BreakHit> clicked = draw_scrubber(
      source, palette, status, ImGui::GetContentRegionAvail().x - counter_width - style.ItemSpacing.x);
  ImGui::SameLine();
  if (ImGui::Button(fmt::format("{} / {}###frame", source.frame_name(status.frame), last).c_str(),
                    {counter_width, 0}))
    ImGui::OpenPopup("##history");
  name_item("Frame");
  tooltip("The present frame, and the last that is recorded. Click to type one.");
  draw_frame_popup(source, status, history_controls);
  return clicked;
}

}  // namespace sat::ui::debugger
