#include "scenes/import/paste/paste.hpp"

#include <fmt/core.h>

#include <utility>

#include "scenes/import/paste/items.hpp"
#include "scenes/import/paste/rewrite.hpp"
#include "scenes/io/limits.hpp"
#include "scenes/io/text.hpp"
#include "scenes/model/budget.hpp"

namespace sat::paste {

Scene read(std::string_view text, const std::string& file, Warnings& warnings) {
  Report report(file, warnings);
  if (text.size() > limits::pasted_bytes)
    report.refuse(
        0,
        fmt::format("is not a scene file or a level, and is larger than the limit of {} MiB for other text",
                    limits::pasted_bytes / limits::mebibyte));
  const std::string plain =
      with_tables_as_records(with_paths_as_lists(with_plain_characters(text), report), report);
  std::vector<Body> bodies = find_bodies(parse_tree(tokenize(plain, report), report), report);
  if (bodies.empty()) report.refuse_as_empty();

  Scene scene;
  scene.name = "Pasted shapes";
  scene.settings.gravity = {};
  SceneBudget budget;
  for (Body& body : bodies) {
    if (body.cut) report.refuse(body.line, "this list is cut short by an ellipsis; print all of it");
    BodyDef& def = scene.bodies.emplace_back();
    // A name that was cut to length may have lost part of a character.
    if (!body.name.starts_with('$')) def.name = decode_text(std::move(body.name), file);
    def.position = body.placement.position;
    def.angle = body.placement.angle;
    def.scale = body.placement.scale;
    def.shapes.push_back({std::move(body.shape)});
    if (const auto cause = budget.admit(def)) report.refuse(body.line, *cause);
  }
  return scene;
}

}  // namespace sat::paste
