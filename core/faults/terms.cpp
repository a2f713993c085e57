#include "core/faults/terms.hpp"

#include <algorithm>

#include "core/faults/entries/slips.hpp"

namespace sat::faults {
namespace {

// These faults, and then the rest.
std::vector<Fault> starting_with(std::initializer_list<std::string_view> names) {
  std::vector<Fault> order;
  for (const std::string_view name : names) order.push_back(named(name));
  for (const Fault fault : all())
    if (std::find(order.begin(), order.end(), fault) == order.end()) order.push_back(fault);
  return order;
}

// Only ties depend on this order. A fault that needs special shapes comes before one that would spoil any
// pair. Where all polygons are boxes, bounding-shape is likelier than the mistakes of SAT that it resembles.
const std::vector<Fault>& likeliest_first() {
  static const std::vector<Fault> order = starting_with(
      {"coincident-centers", "missing-segment-axis", "zero-length-edge", "concave-as-convex", "circle-inside",
       "flipped-normal", "outline-only", "bounding-shape", "missing-circle-axis", "one-polygon-axes",
       "edge-as-axis", "missing-closing-edge", "containment-overlap", "center-direction", "unoriented-normal",
       "unnormalized-axis", "collider-offset", "collider-size"});
  return order;
}

void add_terms(std::vector<Term>& terms, std::optional<Fault> fault, std::vector<Variant> variants) {
  for (Variant& variant : variants) terms.push_back({fault, std::move(variant)});
}

}  // namespace

std::vector<Term> terms_for(const Training& training) {
  std::vector<Term> terms;
  if (training.wrong.empty()) return terms;
  for (const Fault fault : likeliest_first()) {
    const Entry& known = entry(fault);
    if (!acts_on(known, training.wrong[0]->query)) continue;
    if (known.suit != nullptr) add_terms(terms, fault, known.suit(training));
    add_terms(terms, fault, known.variants);
  }
  add_terms(terms, std::nullopt, slips_for(training));
  return terms;
}

std::vector<Term> searched_terms_for(const Training& training) {
  std::vector<Term> terms;
  if (training.wrong.empty() || training.wrong[0]->query.form != QueryForm::pair) return terms;
  for (const Fault fault : likeliest_first())
    if (entry(fault).search != nullptr) add_terms(terms, fault, entry(fault).search(training));
  return terms;
}

Imitation imitation_of(std::span<const Term> model, std::optional<std::size_t> left_out) {
  Imitation imitation;
  imitation.alters_pair_test = false;
  for (std::size_t i = 0; i < model.size(); ++i) {
    if (i == left_out) continue;
    model[i].variant.apply(imitation);
    if (!model[i].fault || entry(*model[i].fault).site != Site::step) imitation.alters_pair_test = true;
  }
  return imitation;
}

const std::vector<FaultRetest>& all_retests() {
  static const auto retests = [] {
    std::vector<FaultRetest> list;
    for (const Fault fault : starting_with({"zero-length-edge", "coincident-centers", "missing-segment-axis",
                                            "float-precision", "concave-as-convex"}))
      for (const Retest& retest : entry(fault).retests) list.push_back({fault, retest});
    return list;
  }();
  return retests;
}

}  // namespace sat::faults
