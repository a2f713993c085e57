#include "ui/checking/check_form.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "scenes/builtin/fault_assets.hpp"
#include "scenes/io/files.hpp"
#include "scenes/io/paths.hpp"
#include "scenes/io/text.hpp"
#include "ui/checking/command_words.hpp"
#include "ui/widgets/fonts.hpp"
#include "ui/widgets/imgui_compat.hpp"
#include "ui/widgets/widgets.hpp"

namespace sat::ui::checking {
namespace {

// In Preferences::extra. A switch is on when its text is not empty.
constexpr const char* adapter_key = "check.adapter";
constexpr const char* build_key = "check.build";
constexpr const char* command_key = "lessons.command";  // as settings files already have it
constexpr const char* script_key = "check.script";
constexpr const char* forms_key = "check.ask";
constexpr const char* shapes_key = "check.shapes";
constexpr const char* convex_key = "check.convex_only";
constexpr const char* normal_key = "check.normal_b_to_a";
constexpr const char* margin_key = "check.margin";
constexpr const char* ignored_key = "check.ignore";
constexpr const char* timeout_key = "check.timeout";
constexpr const char* unwatched_key = "check.no_watch";
constexpr const char* watched_key = "check.watch";

constexpr double wide_editor = 620;  // 80 columns
constexpr const char* script_file = "adapter.js";
constexpr std::size_t longest_script = 256 * std::size_t{1024};  // it is kept among the settings

constexpr double least_timeout = 0.01;  // as `check --timeout` has them
constexpr double most_timeout = 86400;

std::set<ShapeClass> usual_shapes() {
  return {ShapeClass::box, ShapeClass::polygon, ShapeClass::circle, ShapeClass::capsule, ShapeClass::segment};
}

// Relative where that is shorter: the commands run in the window's own folder.
std::string path_for_command(const std::string& path) {
  std::error_code error;
  const std::string relative = text_of(std::filesystem::relative(as_path(path), error));
  return relative.empty() || relative.starts_with("..") ? path : relative;
}

// ImGui would keep one state in the tab and another beside an example, and the findings would jump.
bool lasting_section(const char* title, bool& open) {
  ImGui::SetNextItemOpen(open);
  open = section(title, open);
  return open;
}

}  // namespace

std::string CheckForm::text(const std::string& key) const {
  const auto found = preferences_.extra.find(key);
  return found == preferences_.extra.end() ? "" : found->second;
}

void CheckForm::set(const std::string& key, const std::string& value) {
  if (value.empty()) {
    preferences_.extra.erase(key);
  } else {
    preferences_.extra[key] = value;
  }
}

const char* CheckForm::say(const char* english) const {
  return assignment ? course::translated(english, assignment->language) : english;
}

template <class Enum>
std::set<Enum> CheckForm::chosen(const std::string& key) const {
  std::set<Enum> values;
  for (const std::string& name : command_words(text(key)))
    if (const std::optional<Enum> value = from_name<Enum>(name)) values.insert(*value);
  return values;
}

template <class Enum>
void CheckForm::choose(const std::string& key, const std::set<Enum>& values) {
  std::string names;
  for (const Enum value : values) names += fmt::format("{} ", name_of(value));
  set(key, std::string(trimmed(names)));
}

void CheckForm::set_ignored(Fault fault, bool ignored) {
  std::set<Fault> faults = chosen<Fault>(ignored_key);
  if (ignored) {
    faults.insert(fault);
  } else {
    faults.erase(fault);
  }
  choose(ignored_key, faults);
}

Request CheckForm::request() const {
  Request request{command_words(text(command_key)), command_words(text(build_key))};
  if (takes_script_) request = {.command = {"node", script_file}, .script = adapter_around(script())};
  request.timeout_seconds = std::clamp(parse_number(text(timeout_key)).value_or(usual_timeout_seconds),
                                       least_timeout, most_timeout);
  check::QuestionOptions& questions = request.options.questions;
  if (assignment) {
    questions = assignment->questions;
    return request;
  }
  if (const auto forms = chosen<QueryForm>(forms_key); !forms.empty()) questions.forms = forms;
  if (const auto shapes = chosen<ShapeClass>(shapes_key); shapes != usual_shapes()) questions.shapes = shapes;
  questions.concave = text(convex_key).empty();
  request.options.ignored = chosen<Fault>(ignored_key);
  request.normal_from_b = !text(normal_key).empty();
  request.options.tolerance.margin =
      std::clamp(parse_number(text(margin_key)).value_or(0), 0.0, max_coordinate);
  return request;
}

std::vector<std::string> CheckForm::files_to_watch(const Request& request) const {
  if (takes_script_ || !text(unwatched_key).empty()) return {};
  const std::vector<std::string> typed = command_words(text(watched_key));
  return typed.empty() ? files_named_by(request) : typed;
}

bool CheckForm::edit_text(const char* label, const std::string& key, const std::string& hint,
                          std::string_view help) {
  std::string value = text(key);
  const bool entered = text_row(say(label), value, hint, help);
  set(key, value);
  return entered;
}

bool CheckForm::edit_switch(const char* label, const std::string& key, std::string_view help) {
  const bool on = !text(key).empty();
  const bool pressed = toggle_button(label, on, help);
  if (pressed) set(key, on ? "" : "yes");
  return pressed;
}

// One of them always stays on.
template <class Enum>
void CheckForm::edit_set(const std::string& key, std::set<Enum> values, const std::set<Enum>& offered) {
  for (const Enum value : offered) {
    const std::string name(name_of(value));
    if (value != *offered.begin()) same_line_if_room(name, 2);
    if (!toggle_button(name.c_str(), values.contains(value), "Whether the program is asked about these"))
      continue;
    if (!values.insert(value).second && values.size() > 1) values.erase(value);
    choose(key, values);
  }
}

std::size_t CheckForm::adapter_index() const {
  const std::string name = text(adapter_key);
  const auto found = std::ranges::find(adapters(), name, [](const Adapter& one) { return one.names[0]; });
  return found == adapters().end() ? 0 : static_cast<std::size_t>(found - adapters().begin());
}

void CheckForm::save_adapter(const Adapter& adapter, const std::string& path) {
  write_file(path, adapter.source());
  const std::string saved = path_for_command(path);
  set(build_key, quoted_words(adapter.build_command(saved)));
  set(command_key, quoted_words(adapter.run_command(saved)));
  notices_.post(fmt::format("Saved {}. Make it call your own code, and run the check.", saved));
  set(watched_key, "");
}

void CheckForm::draw_adapter() {
  const Adapter& adapter = adapters()[adapter_index()];
  const char* save = say("Save adapter…");
  const ImGuiStyle& style = ImGui::GetStyle();
  ImGui::SetNextItemWidth(
      -(ImGui::CalcTextSize(save).x + 2 * style.FramePadding.x + style.ItemSpacing.x + 1));
  if (ImGui::BeginCombo("##language", std::string(adapter.title).c_str(), ImGuiComboFlags_HeightLarge)) {
    for (const Adapter& one : adapters()) {
      if (ImGui::Selectable(std::string(one.title).c_str(), &one == &adapter))
        set(adapter_key, std::string(one.names[0]));
      name_item(one.title);
    }
    ImGui::EndCombo();
  } else {
    name_item("Language");
    tooltip("The language of your collision code");
  }
  ImGui::SameLine();
  if (button(save,
             "A short program that reads the questions and prints the answers. Call your own code from it."))
    shell_.choose_file(
        {.title = "Save the adapter",
         .saving = true,
         .name = std::string(adapter.file_name()),
         .endings = {ending_of(adapter.file_name())},
         .chosen = [this, &adapter](const std::string& path) { save_adapter(adapter, path); }});
}

std::string CheckForm::script() const {
  const auto typed = preferences_.extra.find(script_key);
  return typed != preferences_.extra.end() ? typed->second : std::string(starter_script());
}

bool CheckForm::draw_editor() {
  std::string typed = script();
  bool entered = false;
  std::size_t cursor_line = 0;
  {
    const UseFace mono(Face::mono);
    need_characters(typed);
    const float height = std::max(ImGui::GetWindowHeight() * 0.5F, scaled(160));
    const auto note_line = [](ImGuiInputTextCallbackData* field) {
      *static_cast<std::size_t*>(field->UserData) =
          line_at(field->Buf, static_cast<std::size_t>(field->CursorPos));
      return 0;
    };
    constexpr ImGuiInputTextFlags flags = ImGuiInputTextFlags_AllowTabInput |
                                          ImGuiInputTextFlags_EnterReturnsTrue |
                                          ImGuiInputTextFlags_CallbackAlways;
    entered = ImGui::InputTextMultiline("##script", &typed, {-1, height}, flags, note_line, &cursor_line);
    name_item("Script");
  }
  if (typed.size() > longest_script) {
    notices_.post("A script here is at most 256 KiB. The desktop program takes any size.", Severity::warning);
  } else if (typed != script() && !imgui::escape_pressed()) {  // on which ImGui would drop all that was typed
    preferences_.extra[script_key] = typed;
  }
  if (button(say("Save adapter…"), "Your script as a program for node, which `satscope check` can run"))
    shell_.choose_file({"Save the adapter", true, script_file, {".js"}, [this](const std::string& path) {
                          write_file(path, adapter_around(script()));
                        }});
  same_line_if_room(say("Start afresh"));
  if (button(say("Start afresh"), "Puts the sample back", preferences_.extra.contains(script_key)))
    shell_.ask({"Start afresh?",
                "The sample replaces your script.",
                {{"Replace it", [this] { preferences_.extra.erase(script_key); }}},
                false});
  if (!assignment) {
    same_line_if_room("Wide");
    const bool wide = preferences_.right_width >= wide_editor;
    if (toggle_button("Wide", wide, "More room for the script"))
      preferences_.right_width = wide ? Preferences{}.right_width : wide_editor;
  }
  if (cursor_line > 0) {
    ImGui::SameLine();
    ImGui::TextDisabled("Line %zu", cursor_line);
  }
  return entered;
}

void CheckForm::draw_questions() {
  const check::QuestionOptions questions = request().options.questions;
  edit_set(forms_key, questions.forms, {QueryForm::pair, QueryForm::ray, QueryForm::sweep, QueryForm::move});
  edit_set(shapes_key, questions.shapes.empty() ? usual_shapes() : questions.shapes, usual_shapes());
  edit_switch("Convex only", convex_key, "Send no concave polygons");
  same_line_if_room("Normals from B to A");
  edit_switch("Normals from B to A", normal_key, "Otherwise the program's normals must point from A to B");
}

void CheckForm::draw_allowances() {
  const Request now = request();
  if (double margin = now.options.tolerance.margin;
      number_row("Margin", margin, 0.0, "A length by which an answer may be out: the program's skin, say", 0))
    set(margin_key, fmt::format("{}", margin));
  if (double timeout = now.timeout_seconds;
      number_row("Timeout", timeout, usual_timeout_seconds, "Seconds to wait for one answer", least_timeout,
                 most_timeout))
    set(timeout_key, fmt::format("{}", timeout));
}

bool CheckForm::draw_fault_to_ignore() {
  ImGui::SetNextItemWidth(-1);
  if (!ImGui::BeginCombo("##ignore", "Ignore a fault…", ImGuiComboFlags_HeightLarge)) {
    name_item("Ignore a fault…");
    tooltip("A quirk that you know of. Its findings become notes");
    return false;
  }
  const std::set<Fault> before = chosen<Fault>(ignored_key);
  for (const Fault fault : faults::all()) {
    const std::string name(name_of(fault));
    if (ImGui::Selectable(name.c_str(), before.contains(fault))) set_ignored(fault, !before.contains(fault));
    name_item(name);
    tooltip(fault_entry(fault).mistake);
  }
  ImGui::EndCombo();
  return chosen<Fault>(ignored_key) != before;
}

// Outside the sections that fold, since a check that ignores a fault must not look like a full one.
bool CheckForm::draw_ignored() {
  bool changed = false;
  for (const Fault fault : chosen<Fault>(ignored_key)) {
    const std::string name(name_of(fault));
    if (icon_button(("Stop ignoring " + name).c_str(), Icon::close, "Report it again")) {
      set_ignored(fault, false);
      changed = true;
    }
    ImGui::SameLine();
    paragraph("Ignoring " + name);
  }
  return changed;
}

bool CheckForm::draw_watch() {
  const std::string before = text(watched_key);
  bool on = text(unwatched_key).empty();
  if (on)
    edit_text("Watch", watched_key, say("the files named above"),
              "The files whose change runs the check again. Add those that your adapter imports.");
  need_characters(say("Run again when a file changes"));
  const bool switched = ImGui::Checkbox(say("Run again when a file changes"), &on);
  name_item("Run again when a file changes");
  tooltip("It starts to watch once you have run the check");
  set(unwatched_key, on ? "" : "yes");
  return switched || text(watched_key) != before;
}

CheckForm::Input CheckForm::draw_commands() {
  draw_adapter();
  Input input;
  input.entered = edit_text("Build", build_key, say("optional"),
                            "A command to run before each check, such as a compiler");
  input.entered |= edit_text("Command", command_key, say("what starts your program"),
                             "Starts your program, in the folder where satscope was started. There is no "
                             "shell: quotes keep spaces in, and nothing else is special.");
  input.watch_changed = draw_watch();
  return input;
}

CheckForm::Input CheckForm::draw() {
  Input input = takes_script_ ? Input{.entered = draw_editor()} : draw_commands();
  if (assignment) return input;
  if (lasting_section("What to ask", shows_questions_)) draw_questions();
  if (lasting_section("What to allow", shows_allowances_)) {
    draw_allowances();
    input.ignored_changed = draw_fault_to_ignore();
  }
  input.ignored_changed |= draw_ignored();
  return input;
}

}  // namespace sat::ui::checking
