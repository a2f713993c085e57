// Drives the real window with xdotool, on an X server of its own.
//
//   WindowDriver window({"stack", "--paused"});
//   window.click("tab Settings");
//   window.key("space");
//   window.wait_until("it has stepped", [&] { return window.number("/step") > 0; });
//
// Every action returns once the window has handled it and is no longer busy, so nothing here depends on
// the machine's speed. A wait that is never met throws, and shows the window's state and its errors.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "core/geometry/vec2.hpp"
#include "tests/support/process.hpp"

namespace sat::test {

class WindowDriver {
 public:
  // `home` holds the XDG folders. Give the same one twice to see what a second run remembers.
  // `environment` has words such as "NAME=value".
  explicit WindowDriver(std::vector<std::string> arguments = {}, const TempDir* home = nullptr,
                        const std::vector<std::string>& environment = {});
  ~WindowDriver();
  WindowDriver(const WindowDriver&) = delete;
  WindowDriver& operator=(const WindowDriver&) = delete;

  // The state of --report-state as of the last action or wait, by JSON pointer: "/camera/zoom".
  bool has(const std::string& pointer) const;
  bool flag(const std::string& pointer) const;
  double number(const std::string& pointer) const;
  Vec2 point(const std::string& pointer) const;
  std::string text(const std::string& pointer) const;  // a string, or any other value as JSON
  bool shows(const std::string& item) const;           // see name_item

  void wait_until(const std::string& what, const std::function<bool()>& met);
  // Waits for the item, and gives a pixel of it: its middle, or these shares of its width and height.
  Vec2 pixel_of(const std::string& item, Vec2 share = {0.5, 0.5});
  Vec2 pixel_of_world(Vec2 world);

  // `held` is a modifier such as "shift". Buttons are X's: 1 left, 2 middle, 3 right, 4 and 5 the wheel.
  void click(const std::string& item);
  void click_at(Vec2 pixel, const std::string& held = "", int button = 1);
  void drag(Vec2 from, Vec2 to, const std::string& held = "", int button = 1);
  void key(const std::string& chord);  // as xdotool names it: "ctrl+z", "period"
  void type(const std::string& text);
  void retype(const std::string& field, const std::string& text);  // and presses Enter
  void command(const std::string& words);                          // runs the first that Ctrl+K finds
  void set_layout(const std::string& layout);                      // of the keyboard, as setxkbmap names it
  void xdotool(std::vector<std::string> arguments);                // for anything else, such as keydown
  void set_clipboard(const std::string& text);
  void drop_file(const std::string& path);
  void drop(const std::string& data, const std::string& type = "text/plain");

  // Presses a chord that should end the program, and returns its exit status.
  int quit(const std::string& chord = "ctrl+q");
  void kill();  // as a crash would

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace sat::test
