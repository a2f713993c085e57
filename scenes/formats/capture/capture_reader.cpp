#include "scenes/formats/capture/capture_reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "core/analysis/diagnose/recorded_world.hpp"
#include "scenes/formats/capture/capture_scene.hpp"
#include "scenes/io/files.hpp"

namespace sat::capture {
namespace {

enum class NormalConvention : std::uint8_t { a_to_b, b_to_a };
constexpr Names<2> names_of(NormalConvention) { return {"a_to_b", "b_to_a"}; }

constexpr std::string_view header_needed =
    "a capture begins with a header line, such as {\"satscope_capture\": 1}";

// C libraries print a NaN as such words as -nan(ind), which are not JSON. In quotes they parse, and
// whatever reads the value decides whether it may be one.
std::string with_nans_quoted(std::string_view text) {
  std::string quoted;
  for (std::size_t at = 0; at < text.size();) {
    std::size_t end = at + 1;
    if (text[at] == '"') {
      while (end < text.size() && text[end] != '"') end += text[end] == '\\' ? 2U : 1U;
      end = std::min(end + 1, text.size());
    } else if (is_letter(text[at]) || text[at] == '-') {
      end = std::min(text.find_first_of(",:]} \t\r\"", at), text.size());
    }
    const std::string_view token = text.substr(at, end - at);
    const std::string start = lower_case(token.substr(token.starts_with('-') ? 1 : 0, 3));
    const std::string_view quote = start == "nan" || start == "inf" ? "\"" : "";
    quoted.append(quote).append(token).append(quote);
    at = end;
  }
  return quoted;
}

void parse_line(std::optional<json::Document>& document, LineSource::Line& line, const std::string& file,
                WarningLog& log) {
  try {
    document.emplace(line.text, file, &log, line.number);
  } catch (const InputError&) {
    line.text = with_nans_quoted(line.text);
    document.emplace(line.text, file, &log, line.number);
  }
}

// A recording does not say its units, but a typical moving body is about a metre across.
double guess_units_per_meter(const std::vector<BodyDef>& bodies) {
  std::vector<double> sizes;
  for (const BodyDef& body : bodies) {
    if (body.type == BodyType::fixed || body.shapes.empty()) continue;
    const Aabb bounds = bounds_of(transformed(body.shapes.front().shape, {{}, 0, body.scale}));
    if (!bounds.empty()) sizes.push_back(bounds.longest_side());
  }
  if (sizes.empty()) return 1;
  std::sort(sizes.begin(), sizes.end());
  const double typical = sizes[sizes.size() / 2];
  // Few bodies are as large as 8 metres, and few sprites as small as 8 pixels.
  constexpr double smallest_in_pixels = 8;
  return typical < smallest_in_pixels ? 1 : std::min(std::round(typical), 1e6);
}

Scene first_frame_from(LineSource source, Warnings& warnings) {
  Reader reader(std::move(source), warnings);
  if (!reader.next()) throw InputError(reader.name(), "", "the capture has no frames");
  return scene_of(reader);
}

}  // namespace

Reader::Reader(LineSource source, Warnings& warnings, Growth growth)
    : source_(std::move(source)), log_(warnings), growth_(growth) {}

bool Reader::next() {
  while (auto line = source_.next(growth_ == Growth::finished)) {
    if (trimmed(line->text).empty()) continue;
    std::optional<json::Document> document;
    try {
      parse_line(document, *line, name(), log_);
    } catch (const InputError& error) {
      if (!has_header_) throw InputError(fmt::format("{}; {}", error.what(), header_needed));
      if (line->finished) throw;
      log_.add(name(), fmt::format("line {}", line->number), "the last line is cut short, and is left out");
      return false;
    }
    if (has_header_) {
      builder_.apply(document->root(), header_.normals_b_to_a);
      return true;
    }
    read_header(document->root());
  }
  if (!has_header_ && growth_ == Growth::finished)
    throw InputError(name(), "", fmt::format("it is empty; {}", header_needed));
  return false;
}

void Reader::restore(const Checkpoint& checkpoint) {
  source_.go_to(checkpoint.place);
  builder_.restore(checkpoint.state);
}

void Reader::read_header(const json::Value& line) {
  if (!line.is(json::Kind::object) || !line.object().has("satscope_capture"))
    line.fail(std::string(header_needed));
  json::Object object = line.object();
  const json::Value format = object.at("satscope_capture");
  if (format.integer(1) > format_version) {
    format.fail(fmt::format("format {} is newer than this satscope, which reads format {}", format.integer(),
                            format_version));
  }
  RecordingTraits& traits = header_.traits;
  if (const auto value = object.find("y_axis")) header_.y_axis = value->choice<YAxis>();
  traits.y_down = header_.y_axis == YAxis::down;
  if (const auto value = object.find("poses")) traits.poses = value->choice<RecordedPoses>();
  if (const auto value = object.find("normal"))
    header_.normals_b_to_a = value->choice<NormalConvention>() == NormalConvention::b_to_a;
  if (const auto value = object.find("margin")) traits.margin = value->number(0, max_coordinate);
  if (const auto value = object.find("cell_size")) {
    traits.cell_size = value->coordinate();
    if (*traits.cell_size <= 0) value->expected("a length above 0");
  }
  if (const auto value = object.find("filter")) traits.filter = value->choice<FilterRule>();
  if (const auto value = object.find("barriers")) traits.barriers = value->choice<Barriers>();
  object.warn_of_unknown_keys();
  has_header_ = true;
}

Scene scene_of(const Reader& reader) {
  Scene scene;
  scene.name = file_name_of(reader.name());
  scene.y_axis = reader.header().y_axis;
  for (const RecordedBody& body : reader.frame().bodies)
    if (body.exists()) scene.bodies.push_back(diagnose::describe(body));
  Settings& settings = scene.settings;
  settings.units_per_meter = guess_units_per_meter(scene.bodies);
  settings.gravity = default_gravity(scene.y_axis, settings.units_per_meter);
  settings.filter = reader.header().traits.filter;
  // A step outside this range is more likely in other units, or a pause.
  if (const double dt = reader.frame().dt.value_or(0); dt >= 1e-4 && dt <= 1) settings.dt = dt;
  return scene;
}

bool recognises(std::string_view start) {
  constexpr std::size_t header_bytes = 4096;  // far longer than a header with every key
  constexpr std::string_view format_key = "\"satscope_capture\"";
  const std::string text = Encoding::of(start).to_utf8(std::string(start.substr(0, header_bytes)), "");
  const std::size_t open = text.find_first_not_of(" \t\r\n\uFEFF");
  if (open == std::string::npos || text[open] != '{') return false;
  const std::size_t key = text.find(format_key, open);
  return key < text.find('\n', open) &&
         trimmed(std::string_view(text).substr(key + format_key.size())).starts_with(':');
}

Scene first_frame_of_file(const std::string& path, Warnings& warnings) {
  return first_frame_from(LineSource(path), warnings);
}

Scene first_frame_of_text(std::string_view text, const std::string& name, Warnings& warnings) {
  return first_frame_from(LineSource(text, name), warnings);
}

}  // namespace sat::capture
