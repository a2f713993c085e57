#include "core/dynamics/piece_index.hpp"

#include "core/dynamics/overridden_step.hpp"
#include "core/support/parallel.hpp"
#include "core/support/prefetch.hpp"

namespace sat {

void compute_boxes(const WorldState& state, std::span<const Index> pieces, double margin,
                   std::span<Aabb> boxes) {
  constexpr std::size_t batch = 64;
  const Geometry& geometry = *state.geometry;
  std::array<BoundsJob, batch> jobs;
  std::array<TurnedBounds, batch> turned;
  for (std::size_t first = 0; first < pieces.size(); first += batch) {
    const std::size_t count = std::min(batch, pieces.size() - first);
    for (std::size_t i = 0; i < count; ++i) {
      const Rotation rotation = state.poses[geometry.pieces[pieces[first + i]].body].rotation;
      prefetch(geometry.hulls[pieces[first + i]].x);
      jobs[i] = {&geometry.hulls[pieces[first + i]], Vec2f(rotation.cos, rotation.sin)};
    }
    run_bounds(std::span(jobs).first(count), turned);
    for (std::size_t i = 0; i < count; ++i) {
      const Piece& piece = geometry.pieces[pieces[first + i]];
      const Pose pose = state.pose_of(piece);
      Aabb& box = boxes[first + i];
      if ((piece.filter.layer & state.settings.circle_layers) != 0)
        box = Aabb{pose.position, pose.position}.grown(piece.reach + margin);
      else if (piece.large != no_index)
        box = PosedConvex{geometry.large_hulls[piece.large]->convex.view(), pose}.bounds().grown(margin);
      else
        box = Aabb{pose.position + Vec2(turned[i].min), pose.position + Vec2(turned[i].max)}.grown(
            piece.radius + margin);
    }
  }
  if (state.settings.overridden())
    for (std::size_t i = 0; i < pieces.size(); ++i)
      if (const std::optional<Aabb> wrong = overridden_box(state, pieces[i])) boxes[i] = wrong->grown(margin);
}

void PieceIndex::gather(const WorldState& state, Status status) {
  const Geometry& geometry = *state.geometry;
  bodies_.clear();
  pieces_.clear();
  kinematic_pieces_.clear();
  ids_.clear();
  groups_.clear();
  for (Index body = 0; body < state.statuses.size(); ++body) {
    if (state.statuses[body] != status) continue;
    bodies_.push_back(body);
    const BodyShape& shape = geometry.bodies[body];
    for (Index piece = shape.first_piece; piece < shape.first_piece + shape.piece_count; ++piece) {
      const auto position = static_cast<std::uint32_t>(bodies_.size() - 1);
      if (pieces_.size() % group_size == 0) {
        if (piece != shape.first_piece) groups_.back().spills = true;
        groups_.push_back({.first_body = piece == shape.first_piece ? position : position + 1});
      }
      Group& group = groups_.back();
      group.swing_reach = std::max(group.swing_reach, shape.swing_reach);
      group.body_count = position + 1 - group.first_body;
      pieces_.push_back(piece);
      if (shape.type == BodyType::kinematic && !geometry.pieces[piece].sensor)
        kinematic_pieces_.push_back(piece);
      ids_.push_back(geometry.pieces[piece].proxy_id);
    }
  }
}

void PieceIndex::place(const WorldState& state) {
  const Settings& settings = state.settings;
  resize_for_overwrite(boxes_, pieces_.size());
  parallel_chunks(settings.threads, pieces_.size(), 16 * group_size, [&](Chunk chunk) {
    compute_boxes(state, pieces().subspan(chunk.begin, chunk.end - chunk.begin),
                  settings.speculative_margin() / 2, std::span(boxes_).subspan(chunk.begin));
    bound_groups(chunk.begin, chunk.end);
  });
  finish_placing(settings);
}

void PieceIndex::select(const WorldState& state, const PieceIndex& from,
                        std::span<const std::uint32_t> proxies, double growth) {
  resize_for_overwrite(pieces_, proxies.size());
  resize_for_overwrite(ids_, proxies.size());
  resize_for_overwrite(boxes_, proxies.size());
  resize_for_overwrite(groups_, chunk_count(proxies.size(), group_size));
  parallel_chunks(state.settings.threads, proxies.size(), 64 * group_size, [&](Chunk chunk) {
    for (std::size_t i = chunk.begin; i < chunk.end; ++i) {
      pieces_[i] = from.pieces_[proxies[i]];
      ids_[i] = from.ids_[proxies[i]];
      boxes_[i] = from.boxes_[proxies[i]].grown(growth * state.geometry->pieces[pieces_[i]].reach);
    }
    bound_groups(chunk.begin, chunk.end);
  });
  finish_placing(state.settings);
}

void PieceIndex::bound_groups(std::size_t first_proxy, std::size_t end_proxy) {
  for (std::size_t first = first_proxy; first < end_proxy; first += group_size) {
    Aabb all;
    for (const Aabb& box : boxes().subspan(first, std::min(group_size, end_proxy - first))) all.include(box);
    groups_[first / group_size].box = all;
  }
}

void PieceIndex::finish_placing(const Settings& settings) {
  bounds_ = {};
  for (const Group& group : groups_) bounds_.include(group.box);
  if (!broad_phase_ || options_ != settings.broad_phase) {
    options_ = settings.broad_phase;
    broad_phase_ = make_broad_phase(options_);
  }
  threads_ = settings.threads;
  filed_ = false;
}

void PieceIndex::file() const {
  const std::lock_guard lock(filing_);
  if (filed_) return;
  broad_phase_->update(boxes_, ids_, threads_);
  filed_ = true;
}

std::uint32_t PieceIndex::proxy_of(Index piece) const {
  const Index guess = piece - pieces_.front();  // right unless other pieces lie among these
  if (guess < pieces_.size() && pieces_[guess] == piece) return guess;
  return static_cast<std::uint32_t>(std::lower_bound(pieces_.begin(), pieces_.end(), piece) -
                                    pieces_.begin());
}

void PieceIndex::query(const Aabb& region, std::vector<Index>& found) const {
  if (pieces_.empty()) return;
  const std::size_t first = found.size();
  broad_phase().query(region, found);
  for (std::size_t i = first; i < found.size(); ++i) found[i] = pieces_[found[i]];
}

void PieceIndex::query_within(const BodyShape& body, const Aabb& region, std::vector<Index>& found) const {
  constexpr Index worth_a_search = 96;
  if (body.piece_count > worth_a_search) {
    const auto first = std::ssize(found);
    query(region, found);
    const auto is_foreign = [&](Index piece) { return piece - body.first_piece >= body.piece_count; };
    found.erase(std::remove_if(found.begin() + first, found.end(), is_foreign), found.end());
    return;
  }
  const std::uint32_t first_proxy = proxy_of(body.first_piece);
  for (Index i = 0; i < body.piece_count; ++i)
    if (boxes_[first_proxy + i].overlaps(region)) found.push_back(body.first_piece + i);
}

bool PieceIndex::list_if_few(const Aabb& region, std::vector<std::uint32_t>& proxies) const {
  constexpr std::size_t few = 8;
  proxies.clear();
  if (!region.overlaps(bounds_)) return true;
  const auto area = [](const Aabb& box) { return box.size().x * box.size().y; };
  if (area(region) * static_cast<double>(pieces_.size()) > few * area(bounds_)) return false;
  broad_phase().query(region, proxies);
  return proxies.size() <= few;
}

PieceIndexes& PieceIndexes::operator=(const PieceIndexes& other) {
  if (this == &other) return *this;
  all_changed();
  fixed_ = other.fixed_;
  return *this;
}

std::span<const Index> PieceIndexes::awake_bodies(const WorldState& state) {
  if (!awake_gathered_) awake_.gather(state, Status::awake);
  awake_gathered_ = true;
  return awake_.bodies();
}

PieceIndex& PieceIndexes::awake(const WorldState& state) {
  awake_bodies(state);
  if (!awake_placed_) awake_.place(state);
  awake_placed_ = true;
  return awake_;
}

const PieceIndex& PieceIndexes::sleeping(const WorldState& state) {
  if (!sleeping_current_) {
    sleeping_.gather(state, Status::asleep);
    sleeping_.place(state);
    sleeping_current_ = true;
  }
  return sleeping_;
}

const PieceIndex& PieceIndexes::fixed(const WorldState& state) {
  if (!fixed_) {
    auto index = std::make_shared<PieceIndex>();
    index->gather(state, Status::fixed);
    index->place(state);
    index->broad_phase();
    fixed_ = std::move(index);
  }
  return *fixed_;
}

void PieceIndexes::members_changed(Status status) {
  ++revision_;
  if (status == Status::awake) awake_gathered_ = awake_placed_ = false;
  if (status == Status::asleep) sleeping_current_ = false;
  if (status == Status::fixed) fixed_ = nullptr;
}

void PieceIndexes::all_changed() {
  for (const Status status : {Status::awake, Status::asleep, Status::fixed}) members_changed(status);
}

}  // namespace sat
