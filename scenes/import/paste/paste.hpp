// Shapes out of code, logs and debugger output. No language is parsed: the reader goes by what they all
// share, which is numbers, brackets, separators and the names beside them. It works in four passes:
//
//   rewrite.hpp   odd characters, SVG paths and tables become plain brackets and numbers
//   tokens.hpp    the text becomes tokens, less its comments, timestamps and addresses
//   tree.hpp      the tokens are nested by their brackets, and each value gets its names
//   items.hpp     from the inside out, numbers become points, and points become shapes
//
// names.hpp has the vocabulary: which words mean x, a radius, a circle. Where two readings are both likely,
// the text is refused with advice, since a wrong shape would send the user after a bug that is not there.
#pragma once

#include <string>
#include <string_view>

#include "scenes/model/scene.hpp"

namespace sat::paste {

// One weightless dynamic body for each shape in the UTF-8 `text`, in order. Where the text is ambiguous
// or holds no shape, throws an InputError that says why.
Scene read(std::string_view text, const std::string& file, Warnings& warnings);

}  // namespace sat::paste
