#include "tactus/pose/hit_scene.hpp"

#include <algorithm>
#include <utility>

#include "math/sweep.hpp"
#include "pose/hit_scene/bounds_history.hpp"
#include "pose/hit_scene/swing.hpp"

namespace tactus {
namespace detail {
namespace {

bool comes_before(const SceneHit& a, const SceneHit& b) {
  return std::pair(a.distance, a.entity) < std::pair(b.distance, b.entity);
}

}  // namespace

class HitSceneData {
 public:
  HitSceneData(std::shared_ptr<EntitySource> source, const HitSceneOptions& options)
      : placer(*source),
        source_(std::move(source)),
        max_rewind_(std::clamp<Tick>(options.max_rewind, 0, limits::tick)) {}

  HitSceneData(const std::shared_ptr<WorldSource>& source, const HitSceneOptions& options)
      : HitSceneData(std::shared_ptr<EntitySource>(source), options) {
    world_ = source.get();
    history.emplace(*source, placer, max_rewind_);
  }

  [[nodiscard]] ClientView present() const { return source_->present(); }
  [[nodiscard]] bool has_world() const { return world_ != nullptr && world_->world() != nullptr; }

  [[nodiscard]] ClientView limited(const std::optional<ClientView>& asked) const {
    if (!asked) {
      return present();
    }
    const Tick now = floor(present().time);
    const Tick earliest = std::clamp(source_->oldest(), now - max_rewind_, now);
    return {std::clamp<Fixed>(asked->time, earliest, now + 1 - Fixed::from_raw(1)),
            std::max(asked->confirmed, earliest)};
  }

  /// test(shapes) gives the nearest hit on one entity.
  template <typename Test>
  std::optional<SceneHit> nearest_hit(const SweptSphere& path, const HitQuery& query, Test test) {
    const ClientView view = limited(query.view);
    std::optional<SceneHit> nearest;
    for (const Candidate& candidate : find_candidates(path, view, view)) {
      if (nearest && candidate.distance > nearest->distance) {
        break;
      }
      const bool is_tested = candidate.entity != query.ignore &&
                             placer.select(candidate.entity, view) &&
                             !placer.is_carried_by(query.ignore);
      const HitShapes* shapes = is_tested ? placer.placed_shapes() : nullptr;
      if (const std::optional<Hit> hit = shapes != nullptr ? test(*shapes) : std::nullopt) {
        const SceneHit found{*hit, candidate.entity};
        nearest = nearest && comes_before(*nearest, found) ? nearest : found;
      }
    }
    return nearest;
  }

  Result<std::span<const SceneHit>> swing(Entity blade, std::size_t shape, const HitQuery& query) {
    hits_.clear();
    if (!placer.select(blade, present())) {
      // One that is nowhere touches nothing.
      return source_->sample(blade, present(), sample_)
                 ? Result<std::span<const SceneHit>>(hits_)
                 : fail("the blade has been destroyed, or was never spawned");
    }
    carriers_.clear();
    placer.list_carriers(carriers_);
    const std::optional<SweptSphere> path = swing_.follow_blade(blade, shape);
    if (!path) {
      return fail("the blade has no hit shape " + std::to_string(shape));
    }

    const ClientView view = limited(query.view);
    for (const Candidate& candidate : find_candidates(*path, swing_.view_at(view, 0), view)) {
      const bool is_ignored =
          std::ranges::count(carriers_, candidate.entity) != 0 ||
          (placer.select(candidate.entity, view) && placer.is_carried_by(query.ignore));
      if (const std::optional<Hit> hit =
              is_ignored ? std::nullopt : swing_.first_touch(candidate.entity, view)) {
        hits_.push_back({*hit, candidate.entity});
      }
    }
    std::ranges::sort(hits_, comes_before);
    return hits_;
  }

  EntityPlacer placer;

  /// Only for a World.
  std::optional<BoundsHistory> history;

 private:
  /// Each entity once, soonest first. The two views are at most a tick apart.
  std::span<const Candidate> find_candidates(const SweptSphere& path, const ClientView& from,
                                             const ClientView& to) {
    candidates_.clear();
    if (has_world()) {
      const Tick latest = std::min(to.confirmed, floor(present().time));
      for (Tick tick = std::min(ceil(from.time), latest); tick <= std::min(ceil(to.time), latest);
           ++tick) {
        history->tree_at(tick).find(path, candidates_);
      }
    } else {
      test_each_entity(path, from, to);
    }
    std::ranges::sort(candidates_, {},
                      [](const Candidate& one) { return std::pair(one.entity, one.distance); });
    const auto are_same = [](const Candidate& a, const Candidate& b) {
      return a.entity == b.entity;
    };
    candidates_.erase(std::unique(candidates_.begin(), candidates_.end(), are_same),
                      candidates_.end());
    std::ranges::sort(candidates_, {},
                      [](const Candidate& one) { return std::pair(one.distance, one.entity); });
    return candidates_;
  }

  void test_each_entity(const SweptSphere& path, const ClientView& from, const ClientView& to) {
    listed_.clear();
    source_->list(to, listed_);
    for (const Entity entity : listed_) {
      if (std::optional<EntityBounds> bounds = placer.bounds_of(entity, to)) {
        bounds->include(from.time != to.time ? placer.bounds_of(entity, from).value_or(*bounds)
                                             : *bounds);
        add_if_touched(*bounds, path, candidates_);
      }
    }
  }

  std::shared_ptr<EntitySource> source_;
  WorldSource* world_ = nullptr;
  Tick max_rewind_;

  // Scratch.
  Sample sample_;
  std::vector<Entity> listed_;
  std::vector<Entity> carriers_;
  std::vector<Candidate> candidates_;
  Swing swing_{*source_, placer};
  std::vector<SceneHit> hits_;
};

}  // namespace detail

HitScene::HitScene(World& world, const HitSceneOptions& options)
    : data_(std::make_unique<detail::HitSceneData>(std::make_shared<detail::WorldSource>(world),
                                                   options)) {}

HitScene::HitScene(std::shared_ptr<EntitySource> source, const HitSceneOptions& options)
    : data_(std::make_unique<detail::HitSceneData>(std::move(source), options)) {}

HitScene::HitScene(HitScene&& other) noexcept = default;
HitScene& HitScene::operator=(HitScene&& other) noexcept = default;
HitScene::~HitScene() = default;

Result<void> HitScene::set_shapes(const Library& library, std::span<const HitShape> shapes) {
  if (data_->history) {
    data_->history->forget_all();
  }
  return data_->placer.set_shapes(library, shapes);
}

void HitScene::update() {
  if (data_->history && data_->has_world()) {
    data_->history->tree_at(floor(data_->present().time));
  }
}

std::optional<Placement> HitScene::placement_of(Entity entity,
                                                const std::optional<ClientView>& view) {
  const bool is_somewhere = data_->placer.select(entity, data_->limited(view));
  return is_somewhere ? std::optional(data_->placer.placement()) : std::nullopt;
}

std::span<const Shape> HitScene::shapes_of(Entity entity, const std::optional<ClientView>& view) {
  const HitShapes* shapes =
      data_->placer.select(entity, data_->limited(view)) ? data_->placer.placed_shapes() : nullptr;
  return shapes != nullptr ? shapes->placed() : std::span<const Shape>();
}

std::optional<SceneHit> HitScene::raycast(const Ray& ray, const HitQuery& query) {
  // Farther than any two points can be apart.
  constexpr Fixed endless = std::int64_t{1} << 32;
  const detail::SweptSphere path{detail::to_point(ray.origin), detail::to_direction(ray.direction),
                                 std::clamp<Fixed>(ray.length, 0, endless).raw()
                                     << detail::finer_length_bits};
  return data_->nearest_hit(path, query,
                            [&](const HitShapes& shapes) { return shapes.raycast(ray); });
}

std::optional<SceneHit> HitScene::sweep(const Shape& shape, const Vec3& motion,
                                        const HitQuery& query) {
  const auto [center, radius] = detail::sphere_around(shape);
  const auto path =
      std::get<detail::SweptSphere>(detail::to_solid(Capsule{center, center + motion, radius}));
  return data_->nearest_hit(path, query,
                            [&](const HitShapes& shapes) { return shapes.sweep(shape, motion); });
}

Result<std::span<const SceneHit>> HitScene::swing(Entity blade, std::size_t shape,
                                                  const HitQuery& query) {
  return data_->swing(blade, shape, query);
}

std::uint64_t HitScene::pose_count() const {
  return data_->placer.pose_count();
}

}  // namespace tactus
