// For a program that comes without its Chinese font, which is larger than all the rest.
#pragma once

#include <string>

namespace sat::render {

// `send_for` is called once, when the font is first wanted. Answer with supply_cjk_font.
void on_cjk_font_wanted(void (*send_for)());
void supply_cjk_font(std::string bytes);

}  // namespace sat::render
