// The definition of the pose kernel, one joint at a time.
//
// Products are summed in 64 bits and shifted once. Shifts round down. Overflow wraps, as it does in
// SIMD lanes, so even a nonsensical pack gives the same bits everywhere.

#include <algorithm>
#include <array>
#include <cstdlib>

#include "pose/kernel/kernel.hpp"
#include "pose/kernel/model_layout.hpp"
#include "pose/kernel/scalar_matrices.hpp"

namespace tactus::detail {
namespace {

/// Unsigned, because signed overflow is undefined.
using Sum = std::uint64_t;

Sum product(std::int32_t a, std::int32_t b) {
  return static_cast<Sum>(std::int64_t{a} * b);
}

std::int32_t narrow(Sum sum, int dropped_bits) {
  return static_cast<std::int32_t>(sum >> dropped_bits);
}

std::int32_t plus(std::int32_t a, std::int32_t b) {
  return static_cast<std::int32_t>(std::int64_t{a} + b);
}

std::int32_t minus(std::int32_t a, std::int32_t b) {
  return static_cast<std::int32_t>(std::int64_t{a} - b);
}

/// Multiplies by a number in the format of rotations.
std::int32_t times(std::int32_t value, std::int32_t factor) {
  return narrow(product(value, factor), rotation_bits);
}

std::int32_t share_of(std::int32_t value, std::int32_t share) {
  return narrow(product(value, share), share_bits);
}

std::int32_t lerp(std::int32_t from, std::int32_t to, std::int32_t share) {
  return plus(from, share_of(minus(to, from), share));
}

// Rotations

using Rotation = std::array<std::int32_t, 4>;

Rotation load_rotation(const std::int32_t* pose, std::size_t joint) {
  const std::int32_t* x = pose + joint_slot(joint, rotation_row);
  return {x[0], x[row_width], x[2 * row_width], x[3 * row_width]};
}

void store_rotation(const Rotation& q, std::int32_t* pose, std::size_t joint) {
  for (std::size_t axis = 0; axis < q.size(); ++axis) {
    pose[joint_slot(joint, rotation_row + axis)] = q[axis];
  }
}

Rotation negated(const Rotation& q) {
  return {minus(0, q[0]), minus(0, q[1]), minus(0, q[2]), minus(0, q[3])};
}

Rotation conjugate(const Rotation& q) {
  return {minus(0, q[0]), minus(0, q[1]), minus(0, q[2]), q[3]};
}

Rotation multiply(const Rotation& a, const Rotation& b) {
  const auto [ax, ay, az, aw] = a;
  const auto [bx, by, bz, bw] = b;
  const Sum x = product(aw, bx) + product(ax, bw) + product(ay, bz) - product(az, by);
  const Sum y = product(aw, by) + product(ay, bw) + product(az, bx) - product(ax, bz);
  const Sum z = product(aw, bz) + product(az, bw) + product(ax, by) - product(ay, bx);
  const Sum w = product(aw, bw) - product(ax, bx) - product(ay, by) - product(az, bz);
  return {narrow(x, rotation_bits), narrow(y, rotation_bits), narrow(z, rotation_bits),
          narrow(w, rotation_bits)};
}

/// Whether the dot product is negative. Only its sign matters, so 16 bits are enough.
bool opposed(const Rotation& a, const Rotation& b) {
  std::int32_t dot = 0;
  for (std::size_t axis = 0; axis < a.size(); ++axis) {
    dot += ((a[axis] >> 16) * (b[axis] >> 16)) >> 16;
  }
  return static_cast<std::int16_t>(dot) < 0;
}

std::int32_t squared_length(const Rotation& q) {
  const auto [x, y, z, w] = q;
  return narrow(product(x, x) + product(y, y) + product(z, z) + product(w, w), rotation_bits);
}

/// 1 / sqrt(n) for n from 7/16 to 1. The error is at most 3e-5, and vanishes as n nears 1.
std::int32_t inverse_root(std::int32_t n) {
  constexpr std::int32_t half = rotation_one / 2;

  // A guess of 1 + e/2 + 5e^2/8, where e = 1 - n.
  const std::int32_t e = minus(rotation_one, n);
  const std::int32_t guess = plus(rotation_one, times(e, plus(half, (e >> 1) + (e >> 3))));

  // The series 1 + r/2 + 3r^2/8 corrects it, where r = 1 - n * guess^2.
  const std::int32_t r = minus(rotation_one, times(times(n, guess), guess));
  return plus(guess, times(times(r, guess), plus(half, (r >> 2) + (r >> 3))));
}

Rotation normalized(Rotation q) {
  // Only a blend of three or more far-apart rotations is this short.
  for (int i = 0; i < max_lengthenings && squared_length(q) < short_rotation; ++i) {
    for (std::int32_t& value : q) {
      value = plus(value, (value >> 2) + (value >> 3));
    }
  }
  const std::int32_t factor = inverse_root(squared_length(q));
  return {times(q[0], factor), times(q[1], factor), times(q[2], factor), times(q[3], factor)};
}

// Matrices

using Column = std::array<std::int32_t, 3>;

/// 1 / n for n from 0.4 to 1, with one fraction bit fewer than n has.
/// The error is at most 6e-5 from 0.45 up, and vanishes as n nears 1.
std::int32_t half_reciprocal(std::int32_t n) {
  constexpr std::int32_t half = rotation_one / 2;

  // A guess of 1 + e + 2e^2, where e = 1 - n.
  const std::int32_t e = minus(rotation_one, n);
  const std::int32_t guess = plus(half, times(e, plus(half, e)));

  // The series 1 + r + r^2 corrects it, where r = 1 - n * guess.
  const std::int32_t r = minus(rotation_one, narrow(product(n, guess), rotation_bits - 1));
  return plus(guess, times(guess, plus(r, times(r, r))));
}

/// The rotation matrix of a quaternion of any length, in `local_basis_bits`. Dividing by the
/// squared length is cheaper than normalising first, and needs no square root.
std::array<Column, 3> rotation_axes(const Rotation& q) {
  const auto [x, y, z, w] = q;
  const std::int32_t shrink = half_reciprocal(squared_length(q));
  const std::int32_t sx = narrow(product(x, shrink), rotation_bits - 1);
  const std::int32_t sy = narrow(product(y, shrink), rotation_bits - 1);
  const std::int32_t sz = narrow(product(z, shrink), rotation_bits - 1);

  // Each entry is twice one of these sums, which is exactly what their high halves hold.
  constexpr Sum half = Sum{1} << (2 * rotation_bits - 1);
  const auto twice = [](Sum sum) { return narrow(sum, 2 * rotation_bits - 1 - local_basis_bits); };
  const Column x_axis{twice(half - product(sy, y) - product(sz, z)),
                      twice(product(sx, y) + product(sz, w)),
                      twice(product(sx, z) - product(sy, w))};
  const Column y_axis{twice(product(sx, y) - product(sz, w)),
                      twice(half - product(sx, x) - product(sz, z)),
                      twice(product(sy, z) + product(sx, w))};
  const Column z_axis{twice(product(sx, z) + product(sy, w)),
                      twice(product(sy, z) - product(sx, w)),
                      twice(half - product(sx, x) - product(sy, y))};
  return {x_axis, y_axis, z_axis};
}

std::array<Column, 4> local_matrix(const std::int32_t* pose, std::size_t joint) {
  const std::array<Column, 3> axes = rotation_axes(load_rotation(pose, joint));
  std::array<Column, 4> matrix{};
  for (std::size_t column = 0; column < 3; ++column) {
    const std::int32_t scale = pose[joint_slot(joint, scale_row + column)];
    for (std::size_t row = 0; row < 3; ++row) {
      matrix[column][row] = narrow(product(axes[column][row], scale), scale_bits);
    }
    matrix[position_column][column] = pose[joint_slot(joint, translation_row + column)];
  }
  return matrix;
}

void concatenate(const std::int32_t* parent, const std::array<Column, 4>& local,
                 std::int32_t* child) {
  for (std::size_t row = 0; row < 3; ++row) {
    for (std::size_t column = 0; column < 4; ++column) {
      const Sum sum = product(parent[matrix_slot(row, 0)], local[column][0]) +
                      product(parent[matrix_slot(row, 1)], local[column][1]) +
                      product(parent[matrix_slot(row, 2)], local[column][2]);
      const std::size_t slot = matrix_slot(row, column);
      if (column == position_column) {
        // Rounded to nearest, or a long chain would drift.
        child[slot] = plus(parent[slot], narrow(sum + basis_one / 2, basis_bits));
      } else {
        child[slot] = narrow(sum, local_basis_bits);
      }
    }
  }
}

// The steps

/// Calls visit(slot, lane) for every value that is not part of a rotation.
template <typename Visit>
void for_each_linear_value(PoseLayout layout, Visit visit) {
  for (std::size_t joint = 0; joint < layout.blocks * row_width; ++joint) {
    for (std::size_t row = translation_row; row < block_rows; ++row) {
      visit(joint_slot(joint, row), joint);
    }
  }
  for (std::size_t morph = 0; morph < layout.morph_rows * row_width; ++morph) {
    visit(layout.morph_slot(morph), layout.morph_lane(morph));
  }
}

void copy(PoseLayout layout, const std::int32_t* from, std::int32_t* pose) {
  std::copy_n(from, layout.slots(), pose);
}

void sample(const NarrowTracks& tracks, const Moment& moment, std::int32_t* pose) {
  const std::size_t count = tracks.slots.size();
  for (std::size_t track = 0; track < count; ++track) {
    const std::int32_t from = tracks.keys[moment.frame * count + track];
    const std::int32_t to = tracks.keys[moment.next_frame * count + track];
    const std::int32_t key = from * share_one + (to - from) * moment.fraction;
    pose[tracks.slots[track]] = plus(tracks.bases[track], key >> tracks.shifts[track]);
  }
}

void fill_unanimated(PoseLayout layout, const std::uint8_t* animated, const std::int32_t* below,
                     std::int32_t* pose) {
  for (std::size_t slot = 0; slot < layout.slots(); ++slot) {
    if (((animated[slot / row_width] >> (slot % row_width)) & 1) == 0) {
      pose[slot] = below[slot];
    }
  }
}

void mix(PoseLayout layout, Shares shares, const std::int32_t* target, std::int32_t* pose) {
  for (std::size_t joint = 0; joint < layout.blocks * row_width; ++joint) {
    Rotation from = load_rotation(pose, joint);
    Rotation to = load_rotation(target, joint);
    if (opposed(from, to)) {
      to = negated(to);
    }
    for (std::size_t axis = 0; axis < from.size(); ++axis) {
      from[axis] = lerp(from[axis], to[axis], shares.at(joint));
    }
    store_rotation(from, pose, joint);
  }
  for_each_linear_value(layout, [&](std::size_t slot, std::size_t lane) {
    pose[slot] = lerp(pose[slot], target[slot], shares.at(lane));
  });
}

/// See EvenTurn. The share must be from 0 to 1, and so must w, as a rotation's.
std::int32_t even_share(std::int32_t share, std::int32_t w) {
  const auto short_times = [](std::int32_t a, std::int32_t b) {
    return narrow(product(a, b), 0) >> share_bits;
  };
  const std::int32_t e = share_one - (w >> (rotation_bits - share_bits));
  const std::int32_t u = minus(share, share_one / 2);
  const std::int32_t v = short_times(u, u);
  std::int32_t bend = EvenTurn::d + short_times(v, EvenTurn::f + short_times(v, EvenTurn::g));
  bend = EvenTurn::b + short_times(v, EvenTurn::c) + short_times(e, bend);
  bend = short_times(e, EvenTurn::a + short_times(e, bend));
  return plus(share, short_times(short_times(u, v - share_one / 4), bend));
}

template <bool TurnsEvenly>
void add(PoseLayout layout, Shares shares, const std::int32_t* target,
         const std::int32_t* reference, std::int32_t* pose) {
  for (std::size_t joint = 0; joint < layout.blocks * row_width; ++joint) {
    const Rotation inverse = conjugate(load_rotation(reference, joint));
    Rotation turn = multiply(inverse, load_rotation(target, joint));
    if (turn[3] < 0) {
      turn = negated(turn);
    }
    // Part of the way from no turn to this one. A negative share turns the other way.
    std::int32_t share = shares.at(joint);
    if constexpr (TurnsEvenly) {
      share = share < 0 ? -even_share(-share, turn[3]) : even_share(share, turn[3]);
    }
    const Rotation part{share_of(turn[0], share), share_of(turn[1], share),
                        share_of(turn[2], share), lerp(rotation_one, turn[3], std::abs(share))};
    store_rotation(multiply(load_rotation(pose, joint), part), pose, joint);
  }
  for_each_linear_value(layout, [&](std::size_t slot, std::size_t lane) {
    pose[slot] = plus(pose[slot], share_of(minus(target[slot], reference[slot]), shares.at(lane)));
  });
}

void normalize(PoseLayout layout, std::int32_t* pose) {
  for (std::size_t joint = 0; joint < layout.blocks * row_width; ++joint) {
    store_rotation(normalized(load_rotation(pose, joint)), pose, joint);
  }
}

void to_model(const RigData& rig, const std::int32_t* pose, const ModelTarget& target) {
  for (std::size_t step = 0; step < rig.links.size(); ++step) {
    const Link& link = rig.links[step];
    const std::int32_t* parent =
        step < rig.root_count ? identity_matrix.data() : target.model + link.parent_matrix;
    concatenate(parent, local_matrix(pose, link.matrix / matrix_slots), target.model + link.matrix);
  }
}

}  // namespace

const Kernel scalar_kernel{copy,
                           sample,
                           fill_unanimated,
                           mix,
                           add<false>,
                           add<true>,
                           normalize,
                           to_model,
                           scalar::to_matrices,
                           scalar::to_floats,
                           scalar::skin};

}  // namespace tactus::detail
