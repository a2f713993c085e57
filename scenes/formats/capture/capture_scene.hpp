// A capture, for commands that want a scene.
#pragma once

#include <string>
#include <string_view>

#include "scenes/model/scene.hpp"

namespace sat::capture {

// Whether a file that starts with these bytes is a capture. A few thousand are enough.
bool recognises(std::string_view start);

// The capture's first frame. Reads no further, and has no limit on the file's size. Throws InputError.
Scene first_frame_of_file(const std::string& path, Warnings& warnings);
// The same for text that is already in memory. `name` is for messages.
Scene first_frame_of_text(std::string_view text, const std::string& name, Warnings& warnings);

}  // namespace sat::capture
