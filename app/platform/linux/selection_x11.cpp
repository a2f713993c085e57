#include "app/platform/linux/selection_x11.hpp"

#include <SDL.h>
#include <fmt/format.h>
#include <poll.h>

#include <array>
#include <memory>
#include <string_view>

#include "app/platform/display.hpp"
#include "core/support/stopwatch.hpp"
#include "scenes/io/input_error.hpp"
#include "scenes/io/limits.hpp"

// Last, since Xlib's macros take common words.
#include <SDL_syswm.h>
#include <X11/Xatom.h>
#include <X11/Xlib.h>

namespace sat::app::display {

bool is_x11() {
  const char* driver = SDL_GetCurrentVideoDriver();
  return driver != nullptr && std::string_view(driver) == "x11";
}

namespace {

struct WindowProperty {
  Atom type = None;
  std::string bytes;  // none unless it is text
};

WindowProperty read_property(Display* display, Window window, Atom name, bool remove) {
  WindowProperty property;
  int bits = 0;
  unsigned long count = 0;
  unsigned long left = 0;
  unsigned char* data = nullptr;
  if (XGetWindowProperty(display, window, name, 0, INT32_MAX / 4, remove ? True : False, AnyPropertyType,
                         &property.type, &bits, &count, &left, &data) != Success)
    return {};
  if (bits == 8) property.bytes.assign(data, data + count);
  XFree(data);
  return property;
}

// The owner writes the text to a property of our window. If it writes INCR instead, it then writes a part
// each time that we remove the property, and an empty part last.
class ClipboardTransfer {
 public:
  // The connection is our own, so that SDL does not take the events. Closing it destroys the window.
  explicit ClipboardTransfer(Display* display)
      : display_(display),
        window_(XCreateSimpleWindow(display, DefaultRootWindow(display), 0, 0, 1, 1, 0, 0, 0)) {
    XSelectInput(display_, window_, PropertyChangeMask);
  }

  std::string text() {
    const Atom name = atom("SATSCOPE_CLIPBOARD");
    for (const Atom kind : {atom("UTF8_STRING"), Atom{XA_STRING}}) {
      XConvertSelection(display_, atom("CLIPBOARD"), kind, name, window_, CurrentTime);
      XEvent event;
      do event = next_event();
      while (event.type != SelectionNotify);
      if (event.xselection.property == None) continue;
      WindowProperty whole = read_property(display_, window_, name, true);
      return whole.type == atom("INCR") ? parts(name) : std::move(whole.bytes);
    }
    return "";
  }

 private:
  Atom atom(const char* name) const { return XInternAtom(display_, name, False); }

  std::string parts(Atom name) {
    for (std::string all;;) {
      const XEvent event = next_event();
      if (event.type != PropertyNotify || event.xproperty.state != PropertyNewValue) continue;
      const WindowProperty part = read_property(display_, window_, name, true);
      if (part.type != None && part.bytes.empty()) return all;
      all += part.bytes;
      if (all.size() > limits::level_bytes)
        throw InputError(fmt::format("The clipboard holds more than the limit of {} MiB.",
                                     limits::level_bytes / limits::mebibyte));
    }
  }

  XEvent next_event() {
    constexpr double patience_ms = 5000;
    constexpr int nap_ms = 5;
    for (const Stopwatch waited; XPending(display_) == 0;) {
      if (waited.elapsed_ms() > patience_ms)
        throw InputError(
            "The program that holds the clipboard does not answer. Copy the text again, or save it "
            "and open the file.");
      SDL_PumpEvents();  // the owner may be this very program
      pollfd connection{ConnectionNumber(display_), POLLIN, 0};
      poll(&connection, 1, nap_ms);
    }
    XEvent event;
    XNextEvent(display_, &event);
    return event;
  }

  Display* display_;
  Window window_;
};

int filter_x11_events(void* /*data*/, SDL_Event* event) {
  if (event->type != SDL_SYSWMEVENT) return 1;
  const XSelectionEvent& notice = event->syswm.msg->msg.x11.event.xselection;
  if (notice.type != SelectionNotify || notice.property != XA_PRIMARY ||
      read_property(notice.display, notice.requestor, XA_PRIMARY, false).type !=
          XInternAtom(notice.display, "INCR", False))
    return 0;
  event->drop = {.type = SDL_DROPTEXT};
  return 1;
}

}  // namespace

void report_lost_drops() {
  if (!is_x11()) return;
  // Setting a filter empties the queue, which may already hold a drop or a request to quit.
  std::array<SDL_Event, 128> queued{};
  const int count = SDL_PeepEvents(queued.data(), queued.size(), SDL_GETEVENT, SDL_FIRSTEVENT, SDL_LASTEVENT);
  SDL_SetEventFilter(filter_x11_events, nullptr);
  SDL_PeepEvents(queued.data(), count, SDL_ADDEVENT, SDL_FIRSTEVENT, SDL_LASTEVENT);
  SDL_EventState(SDL_SYSWMEVENT, SDL_ENABLE);
}

std::optional<std::string> clipboard_text() {
  const std::unique_ptr<Display, int (*)(Display*)> display(is_x11() ? XOpenDisplay(nullptr) : nullptr,
                                                            XCloseDisplay);
  if (!display) return std::nullopt;
  return ClipboardTransfer(display.get()).text();
}

std::optional<std::string> dropped_text(SDL_Window* window) {
  SDL_SysWMinfo info{};
  SDL_VERSION(&info.version);
  if (SDL_GetWindowWMInfo(window, &info) == SDL_FALSE || info.subsystem != SDL_SYSWM_X11) return std::nullopt;
  // SDL has the text written to this property, and leaves it there.
  return read_property(info.info.x11.display, info.info.x11.window, XA_PRIMARY, false).bytes;
}

}  // namespace sat::app::display
