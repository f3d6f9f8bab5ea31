#include "support/accuracy.hpp"

#include <algorithm>
#include <cmath>

#include "support/oracle.hpp"
#include "support/random.hpp"
#include "support/results.hpp"
#include "tactus/import/import.hpp"
#include "tactus/math/real.hpp"
#include "tactus/pose/poser.hpp"

namespace tactus::test {
namespace {

template <typename Real>
double column_error(const Matrix3x4<Real>& ours, const Matrix4& exact, std::size_t column) {
  return std::hypot(ours[0][column] - exact[4 * column], ours[1][column] - exact[4 * column + 1],
                    ours[2][column] - exact[4 * column + 2]);
}

double largest_axis(const Matrix4& matrix) {
  return std::max({std::hypot(matrix[0], matrix[1], matrix[2]),
                   std::hypot(matrix[4], matrix[5], matrix[6]),
                   std::hypot(matrix[8], matrix[9], matrix[10])});
}

std::vector<Fixed> ticks_to_try(const Oracle& oracle, std::size_t clip, int tick_rate) {
  const std::vector<double> keys = oracle.key_times(clip);
  const std::size_t per_span = std::max<std::size_t>(3, 300 / keys.size());
  const Fixed step = Fixed::from_raw(1);
  Random random(clip);
  std::vector<Fixed> ticks{0, to_fixed(keys.back() * tick_rate) + 100};
  double previous = 0;
  for (const double key : keys) {
    const Fixed on_key = to_fixed(key * tick_rate);
    ticks.insert(ticks.end(), {on_key - step, on_key, on_key + step});
    for (std::size_t i = 0; i < per_span; ++i) {
      ticks.push_back(to_fixed(random.between(previous, key) * tick_rate));
    }
    previous = key;
  }
  // A step key near a whole tick moves onto it on purpose, which has its own test.
  for (const double key : oracle.key_times(clip, true)) {
    const double exact = key * tick_rate;
    if (std::abs(exact - std::round(exact)) <= 0.01) {
      std::erase_if(ticks, [&](Fixed tick) { return std::abs(to_double(tick) - exact) <= 0.01; });
    }
  }
  std::erase_if(ticks, [](Fixed tick) { return tick < 0; });
  return ticks;
}

/// Errors are fractions of the rig's size.
class Comparison {
 public:
  Comparison(const Oracle& oracle, const Pack& pack, double rig_size)
      : oracle_(oracle),
        pack_(pack),
        rig_size_(rig_size),
        rest_(oracle.pose(std::nullopt, 0)),
        poser_(pack.rig()),
        pose_(pack.rig()) {
    for (std::size_t joint = 0; joint < pack.rig().joint_count(); ++joint) {
      nodes_.push_back(oracle.find_node(std::string(pack.rig().joint_name(joint))));
    }
  }

  void go_to(std::size_t clip, Fixed tick) {
    const Layer layer{.clip = &pack_.clips()[clip], .position = tick};
    must(poser_.pose({&layer, 1}, pose_));
    exact_ = oracle_.pose(clip, to_double(tick) / pack_.tick_rate());
  }

  /// At each joint, and a quarter of the rig along each of its axes.
  [[nodiscard]] double joint_error() const {
    double worst = 0;
    for (std::size_t joint = 0; joint < nodes_.size(); ++joint) {
      if (!nodes_[joint]) {
        continue;
      }
      const Matrix4& exact = exact_.matrices[*nodes_[joint]];
      const double rest_scale = largest_axis(rest_.matrices[*nodes_[joint]]);
      const double scale = std::max(largest_axis(exact), rest_scale > 1e-5 ? rest_scale : 1);
      worst = std::max(worst, column_error(pose_.matrix(joint), exact, 3) / rig_size_);
      for (std::size_t axis = 0; axis < 3; ++axis) {
        worst = std::max(worst, column_error(pose_.matrix(joint), exact, axis) / scale / 4);
      }
    }
    return worst;
  }

  [[nodiscard]] double morph_error() const {
    double worst = 0;
    std::vector<std::size_t> seen(nodes_.size());
    for (std::size_t morph = 0; morph < pack_.rig().morph_count(); ++morph) {
      const std::size_t joint = pack_.rig().morph_joint(morph);
      const std::vector<double>& weights = exact_.weights[nodes_[joint].value()];
      const double exact = weights.empty() ? 0 : weights.at(seen[joint]++);
      const double error = std::abs(to_double(pose_.morph_weight(morph)) - exact);
      const double getter_rounding = 0.5 / Fixed::raw_one;
      worst = std::max(worst, (error - getter_rounding) / std::max(1.0, std::abs(exact)));
    }
    return worst;
  }

  /// The largest error in any column, relative to what that column holds.
  [[nodiscard]] double skinning_error() const {
    double worst = 0;
    for (std::size_t skin = 0; skin < pack_.skins().size(); ++skin) {
      const std::vector<Matrix4> exact = oracle_.skinning_matrices(skin, exact_);
      const std::vector<Matrix4> rest = oracle_.skinning_matrices(skin, rest_);
      std::vector<Matrix3x4<float>> ours(exact.size());
      must(poser_.skinning_matrices(pose_, pack_.skins()[skin], ours));
      for (std::size_t i = 0; i < ours.size(); ++i) {
        const double scale = std::max(largest_axis(exact[i]), largest_axis(rest[i]));
        for (std::size_t column = 0; column < 4 && largest_axis(rest[i]) > 1e-5; ++column) {
          const double size = column == 3 ? rig_size_ : scale;
          worst = std::max(worst, column_error(ours[i], exact[i], column) / size);
        }
      }
    }
    return worst;
  }

 private:
  const Oracle& oracle_;
  const Pack& pack_;
  double rig_size_;
  Oracle::Pose rest_;
  Oracle::Pose exact_;
  Poser poser_;
  ModelPose pose_;
  std::vector<std::optional<std::size_t>> nodes_;
};

void expect_clip_accurate(const Oracle& oracle, const Baked& baked, Comparison& comparison,
                          std::size_t clip, double tolerance_mm) {
  const Pack& pack = baked.pack;
  SCOPED_TRACE(pack.clips()[clip].name());
  EXPECT_NEAR(to_double(pack.clips()[clip].length()),
              oracle.key_times(clip).back() * pack.tick_rate(), 0.01);
  double worst_mm = 0;
  double worst_skinning_mm = 0;
  for (const Fixed tick : ticks_to_try(oracle, clip, pack.tick_rate())) {
    comparison.go_to(clip, tick);
    worst_mm =
        std::max({worst_mm, 2000 * comparison.joint_error(), 2000 * comparison.morph_error()});
    worst_skinning_mm = std::max(worst_skinning_mm, 2000 * comparison.skinning_error());
  }
  EXPECT_LE(worst_mm, tolerance_mm);
  EXPECT_LE(worst_mm, baked.errors_mm[clip] + 0.15 * tolerance_mm) << "the baker under-reports";

  // These columns apply a whole rig's length from the joint, four times the baker's least reach.
  EXPECT_LE(worst_skinning_mm, 5 * tolerance_mm);
}

}  // namespace

Baked expect_accurate(const std::filesystem::path& file, const BakeOptions& options,
                      double rig_size) {
  SCOPED_TRACE(file.filename().string());
  const Oracle oracle(file);
  Baked baked = must(bake(must(import_model(file)).model, options));
  EXPECT_EQ(baked.pack.clips().size(), oracle.clip_count());
  for (const std::string& name : oracle.skeleton()) {
    EXPECT_TRUE(baked.pack.rig().find_joint(name)) << name;
  }
  rig_size = rig_size != 0 ? rig_size : oracle.rig_size();
  EXPECT_GT(rig_size, 0);
  Comparison comparison(oracle, baked.pack, rig_size);
  for (std::size_t clip = 0; clip < oracle.clip_count(); ++clip) {
    expect_clip_accurate(oracle, baked, comparison, clip, options.tolerance_mm);
  }
  return baked;
}

}  // namespace tactus::test
