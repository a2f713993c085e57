#pragma once

#include <functional>
#include <string>
#include <vector>

namespace sat {

class Workbench;

struct FileRequest {
  std::string title;
  bool saving = false;               // asks before replacing a file
  std::string name;                  // suggested; may be a path
  std::vector<std::string> endings;  // listed; when saving, the first is added to a name with none
  // If it throws, the dialog stays open and shows why.
  std::function<void(Workbench&, const std::string& path)> chosen;
};

// Opens the window's file dialog.
void choose_file(Workbench& bench, FileRequest request);

}  // namespace sat
