#include "scenes/formats/link/link.hpp"

#include <fmt/format.h>
#include <zlib.h>

#include <algorithm>
#include <charconv>
#include <nlohmann/json.hpp>

#include "scenes/formats/scene/scene_file.hpp"
#include "scenes/io/json/json.hpp"
#include "scenes/io/json/output.hpp"
#include "scenes/io/limits.hpp"
#include "scenes/io/packed_bytes.hpp"
#include "scenes/io/text.hpp"

namespace sat::link {
namespace {

constexpr std::string_view packed_key = "satscope";  // then the format, "=" and the data

[[noreturn]] void refuse_link(const std::string& cause) { throw InputError(display_name, "", cause); }

[[noreturn]] void refuse_as_damaged() {
  refuse_link(
      "it is damaged or cut short. Mail and chat programs do that to long links: copy the whole of it, or "
      "ask "
      "for the scene as a file");
}

// Mail puts a link between angle brackets.
std::string_view bare_link(std::string_view text) {
  text = trimmed(text);
  return text.starts_with('<') && text.ends_with('>') ? text.substr(1, text.size() - 2) : text;
}

std::string_view take_until(std::string_view& text, char end) {
  const std::string_view part = text.substr(0, text.find(end));
  text.remove_prefix(std::min(part.size() + 1, text.size()));
  return part;
}

std::string without_escapes(std::string_view text) {
  std::string plain;
  for (std::size_t at = 0; at < text.size(); ++at) {
    unsigned byte = 0;
    const char* digits = text.data() + at + 1;
    const bool escape = text[at] == '%' && at + 2 < text.size() &&
                        std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2;
    plain += escape ? static_cast<char>(byte) : text[at];
    if (escape) at += 2;
  }
  return plain;
}

std::string deflated(const std::string& text) {
  uLongf size = compressBound(static_cast<uLong>(text.size()));
  std::string bytes(size, '\0');
  if (compress2(reinterpret_cast<Bytef*>(bytes.data()), &size, reinterpret_cast<const Bytef*>(text.data()),
                static_cast<uLong>(text.size()), Z_BEST_COMPRESSION) != Z_OK)
    throw std::bad_alloc();
  bytes.resize(size);
  return bytes;
}

// zlib's checksum finds a link that was cut or changed.
std::string inflated(const std::string& bytes) {
  std::string text(limits::link_bytes + 1, '\0');
  auto size = static_cast<uLongf>(text.size());
  const int result =
      uncompress(reinterpret_cast<Bytef*>(text.data()), &size, reinterpret_cast<const Bytef*>(bytes.data()),
                 static_cast<uLong>(bytes.size()));
  if (size > limits::link_bytes)
    refuse_link(
        fmt::format("its scene is larger than the limit of {} MiB", limits::link_bytes / limits::mebibyte));
  if (result != Z_OK) refuse_as_damaged();
  text.resize(size);
  return text;
}

View read_view(json::Object object) {
  constexpr double most = 1e300;
  const std::vector<json::Value> center = object.at("center").items().to_vector();
  if (center.size() != 2) object.at("center").expected("[x, y]");
  View view{{center[0].number(-most, most), center[1].number(-most, most)},
            object.at("zoom").number(1 / most, most),
            object.at("canvas").point()};
  if (view.canvas.x <= 0 || view.canvas.y <= 0) object.at("canvas").expected("a size above 0");
  for (const json::Value layer : object.at("layers").items()) view.layers.push_back(layer.string());
  return view;
}

Packed read_packed(std::string_view data, Warnings& warnings) {
  // The full stop or the bracket of the sentence that held it.
  data = data.substr(0, data.find_last_not_of(".,;:!?)]'\"") + 1);
  std::string bytes;
  try {
    bytes = from_base64(data, url_base64);
  } catch (const std::runtime_error&) {
    refuse_as_damaged();
  }
  const std::string text = decode_text(inflated(bytes), display_name);
  WarningLog log(warnings);
  const json::Document document(text, display_name, &log);
  json::Object root = document.root().object();
  Packed packed{read_scene(root.at("scene")), {}, read_view(root.at("view").object())};
  if (const auto pair = root.find("pair")) {
    const std::vector<json::Value> bodies = pair->items().to_vector();
    const auto last = static_cast<std::int64_t>(packed.scene.bodies.size()) - 1;
    if (bodies.size() != 2 || bodies[0].integer(0, last) == bodies[1].integer(0, last))
      pair->expected("two of the scene's bodies");
    packed.pair = {static_cast<std::size_t>(bodies[0].integer()),
                   static_cast<std::size_t>(bodies[1].integer())};
  }
  return packed;
}

// None for a fragment that is not ours.
std::optional<Packed> read_fragment(const std::string& fragment, Warnings& warnings) {
  if (!fragment.starts_with(packed_key)) return std::nullopt;
  std::string_view data = std::string_view(fragment).substr(packed_key.size());
  const double version = parse_number(take_until(data, '=')).value_or(0);
  if (version > format)
    refuse_link(fmt::format("it is of format {:g}, and this satscope reads up to {}. Open it in a newer one",
                            version, format));
  if (version != format) refuse_as_damaged();
  return read_packed(data, warnings);
}

// Other keys are the page's, or a mail program's.
Link read_names(std::string_view query) {
  constexpr double most_steps = 1e6;
  Link link;
  int names = 0;
  while (!query.empty()) {
    std::string_view field = take_until(query, '&');
    const std::string_view key = take_until(field, '=');
    const std::string value = without_escapes(field);
    if (key == "step") {
      const double step = parse_number(value).value_or(0);
      if (step < 1 || step > most_steps || step != std::floor(step))
        refuse_link(fmt::format("the step is a number from 1, and not {}", excerpt(value)));
      link.step = static_cast<std::size_t>(step);
    }
    if (key != "lesson" && key != "scene" && key != "fault") continue;
    if (value.empty()) refuse_link(fmt::format("?{}= is missing its name", key));
    if (++names > 1) refuse_link("it names more than one lesson, scene or fault");
    (key == "lesson" ? link.lesson : link.scene) = key == "fault" ? "fault:" + value : value;
  }
  return link;
}

std::string packed_text(const Packed& packed) {
  json::ObjectWriter out;
  out.add_verbatim("scene", scene_to_json(packed.scene));
  if (packed.pair) out.add({{"pair", *packed.pair}});
  out.add({{"view",
            {{"center", json::point(packed.view.center)},
             {"zoom", packed.view.zoom},
             {"canvas", json::point(packed.view.canvas)},
             {"layers", packed.view.layers}}}});
  return out.finish();
}

}  // namespace

bool looks_like_link(std::string_view text) {
  text = bare_link(text);
  const std::string start = lower_case(text.substr(0, 16));
  if (!start.starts_with("http://") && !start.starts_with("https://") && !start.starts_with(no_site))
    return false;
  // Mail wraps the data over several lines.
  return std::ranges::none_of(text.substr(0, text.find(fmt::format("#{}", packed_key))), is_blank);
}

Link read(std::string_view text, Warnings& warnings) {
  text = bare_link(text);
  if (text.size() > limits::link_characters)
    refuse_link(
        fmt::format("it has {} characters, and the limit is {}", text.size(), limits::link_characters));
  std::string_view query = take_until(text, '#');
  if (std::optional<Packed> packed = read_fragment(without_escapes(text), warnings))
    return {std::move(packed)};
  take_until(query, '?');
  return read_names(query);
}

std::string write(std::string_view site, const Link& link) {
  if (!link.lesson.empty())
    return fmt::format("{}?lesson={}{}", site, link.lesson,
                       link.step > 0 ? fmt::format("&step={}", link.step) : "");
  const std::string text = packed_text(link.packed.value());
  std::string written;
  if (text.size() <= limits::link_bytes)
    written = fmt::format("{}#{}{}={}", site, packed_key, format, to_url_base64(deflated(text)));
  if (written.empty() || written.size() > limits::link_characters)
    throw InputError(fmt::format("This scene is too large for a link, which holds {} characters.",
                                 limits::link_characters));
  return written;
}

}  // namespace sat::link
