// The Inspector's section in which the user says what their own code answered for the pair.
#pragma once

#include "ui/checking/typed_answer.hpp"
#include "ui/inspector/extension.hpp"
#include "ui/parts/document.hpp"
#include "ui/parts/scene_files.hpp"
#include "ui/parts/shell.hpp"

namespace sat::ui::checking {

class OwnAnswer : public Feature, public inspector::Extension {
 public:
  OwnAnswer(Document& document, const View& view, Shell& shell, SceneFiles& files)
      : document_(document), view_(view), shell_(shell), files_(files) {}

  void draw_beside(const BodyPair& bodies, const inspector::Inspected& pair) override;
  std::optional<inspector::OtherAnswer> answer_for(const inspector::Inspected& pair) const override;
  void report(StateReport& state) const override;

 private:
  // It holds only for these shapes, where they stood.
  struct Given {
    PlacedShape a;
    PlacedShape b;
    TypedAnswer typed;
    AnswerReview review;
  };

  bool is_about(const inspector::Inspected& pair) const;
  void draw_fields(const inspector::Inspected& pair);
  void draw_review(const inspector::Inspected& pair);
  void draw_suspect(Fault fault);
  void open_pair_with(Fault fault);

  Document& document_;
  const View& view_;
  Shell& shell_;
  SceneFiles& files_;

  std::optional<Given> given_;
  std::optional<Fault> opened_;  // the one whose cause and fix are showing
};

}  // namespace sat::ui::checking
