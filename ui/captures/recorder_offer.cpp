#include "ui/captures/recorder_offer.hpp"

#include "scenes/builtin/recorders.hpp"
#include "scenes/io/files.hpp"
#include "scenes/io/text.hpp"

namespace sat::ui::captures {
namespace {

void save_recorder(const Recorder& recorder, Shell& shell, Notices& notices) {
  const std::string name(recorder.asset_name.substr(recorder.asset_name.rfind('/') + 1));
  shell.choose_file({"Save the recorder in your game's folder",
                     true,
                     name,
                     {ending_of(name)},
                     [&recorder, &notices](const std::string& path) {
                       write_file(path, recorder.source());
                       notices.post("Saved " + path +
                                    ". Its comments show how to call it. Play, then drop the capture that it "
                                    "writes on this window.");
                     }});
}

}  // namespace

void offer_recorders(Shell& shell, Notices& notices) {
  Question question{
      .title = "Which engine does your game use?",
      .text =
          "A recorder is one file that you add to your game. It writes each frame's shapes and contacts to a "
          "capture, which satscope plays back and diagnoses.",
      .first_is_advised = false};
  for (const Recorder& recorder : recorders())
    question.answers.push_back(
        {std::string(recorder.title), [&] { save_recorder(recorder, shell, notices); }});
  shell.ask(std::move(question));
}

}  // namespace sat::ui::captures
