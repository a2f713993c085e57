#include "ui/debugger/edit_menu.hpp"

#include <fmt/format.h>
#include <imgui.h>

#include "ui/debugger/body_clipboard.hpp"

namespace sat::ui::debugger {
namespace {

std::string titled_by_edit(const std::string& verb, const std::string& edit) {
  return edit.empty() ? verb : verb + ": " + edit;
}

}  // namespace

// It pauses, since undo goes back to the frame of the edit, and the user should see that.
void EditMenu::undo_or_redo(bool undo) {
  simulation_.pause();
  auto label = std::make_shared<std::string>();
  simulation_.on_timeline(
      [label, undo](Timeline& timeline) {
        *label = undo ? timeline.status().undo_label : timeline.status().redo_label;
        if (!(undo ? timeline.undo() : timeline.redo())) label->clear();
      },
      [this, label, undo, from = simulation_.status().frame] {
        if (label->empty()) return notices_.post(undo ? "Nothing to undo." : "Nothing to redo.");
        const std::uint64_t frame = simulation_.status().frame;
        notices_.post(fmt::format("{}: {}{}", undo ? "Undone" : "Redone", *label,
                                  frame == from ? "" : fmt::format(", at frame {}", frame)));
      });
}

void EditMenu::add_and_select(Change change) {
  document_.apply(std::move(change), [this](const std::vector<BodyId>& added) { view_.selection = added; });
}

void EditMenu::copy_selection() const {
  ImGui::SetClipboardText(copy_bodies(view_.world(), document_.scene().y_axis, view_.selection).c_str());
  const std::size_t count = view_.selection.size();
  notices_.post(
      fmt::format("Copied {} {}. Ctrl+V pastes at the cursor.", count, count == 1 ? "body" : "bodies"));
}

void EditMenu::cut_selection() {
  copy_selection();
  Change change;
  for (const BodyId id : view_.selection) change.edits.emplace_back(RemoveBody{id});
  document_.apply(std::move(change));
}

void EditMenu::duplicate_selection() {
  std::vector<BodyDef> bodies;
  bodies.reserve(view_.selection.size());
  for (const BodyId id : view_.selection) bodies.push_back(view_.world().describe(id));
  add_and_select(place_bodies(std::move(bodies), std::nullopt, "Duplicate"));
}

void EditMenu::contribute(Contributions& to) {
  // While busy, an edit may be on its way that the status does not show yet.
  const auto can_go_to = [this](const std::string& label) {
    return !view_.source().recorded() && (simulation_.busy() || !label.empty());
  };
  const Condition has_selection = [this] { return !view_.selection.empty(); };
  const Condition can_edit = [this] { return !view_.selection.empty() && view_.source().editable(); };
  to.actions = {{.menu = Menu::edit,
                 .label = "Undo",
                 .keys = "Ctrl+Z",
                 .run = [this] { undo_or_redo(true); },
                 .enabled = [this, can_go_to] { return can_go_to(simulation_.status().undo_label); },
                 .repeats = true,
                 .retitle = [this] { return titled_by_edit("Undo", simulation_.status().undo_label); }},
                {.menu = Menu::edit,
                 .label = "Redo",
                 .keys = "Ctrl+Shift+Z|Ctrl+Y",
                 .run = [this] { undo_or_redo(false); },
                 .enabled = [this, can_go_to] { return can_go_to(simulation_.status().redo_label); },
                 .repeats = true,
                 .retitle = [this] { return titled_by_edit("Redo", simulation_.status().redo_label); }},
                {Menu::edit, "Cut", "Ctrl+X", [this] { cut_selection(); }, can_edit},
                {Menu::edit, "Copy", "Ctrl+C", [this] { copy_selection(); }, has_selection},
                {Menu::edit, "Duplicate", "Ctrl+D", [this] { duplicate_selection(); }, can_edit}};
}

bool EditMenu::paste(const std::string& text) {
  std::optional<std::vector<BodyDef>> bodies = copied_bodies(text);
  if (!bodies) return false;
  add_and_select(place_bodies(std::move(*bodies), view_.cursor.value_or(view_.camera.center), "Paste"));
  return true;
}

}  // namespace sat::ui::debugger
