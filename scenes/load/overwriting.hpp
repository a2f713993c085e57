// What writing over a file would lose.
#pragma once

#include <string>

namespace sat {

// Whether the path is a scene file with comments in it, which saving does not keep.
bool has_comments(const std::string& path);

enum class Written : bool { other, scene };

// Throws InputError if `output` is a level, or is the very file that is being read, unless a scene file is
// only being saved again.
void refuse_to_destroy(const std::string& output, Written written, const std::string& input);

}  // namespace sat
