// Runs one scenario on every SIMD path, and compares its checksums with the committed ones.
// It needs only the runtime, so it builds quickly for every compiler and processor.
//
// Checksums show that platforms agree. That the results are right is for the other tests to show.

#include <fstream>
#include <iomanip>
#include <iostream>
#include <sstream>

#include "support/random.hpp"
#include "support/wild_pack.hpp"
#include "tactus/math/easing.hpp"
#include "tactus/math/exponential.hpp"
#include "tactus/math/quaternion.hpp"
#include "tactus/math/trigonometry.hpp"

namespace tactus::test {
namespace {

std::string read_all(const std::string& file) {
  std::ostringstream contents;
  contents << std::ifstream(file, std::ios::binary).rdbuf();
  return contents.str();
}

std::uint64_t math_checksum() {
  Random random(1);
  std::uint64_t hash = 0;
  const auto any = [&] { return Fixed::from_raw(random.any_magnitude()); };
  const auto include = [&](std::initializer_list<Fixed> values) {
    for (const Fixed value : values) {
      hash = hash_combine(hash, static_cast<std::uint64_t>(value.raw()));
    }
  };
  for (int trial = 0; trial < 1000; ++trial) {
    const Quat p{any(), any(), any(), any()};
    const Quat q{any(), any(), any(), any()};
    const Fixed a = any();
    const Fixed b = any();
    const Fixed t = abs(a % 1);
    include({a + b, a - b, a * b, a / b, a % b, lerp(a, b, t), sqrt(a), round(a), ceil(a)});
    include({sin(a), cos(a), tan(a), asin(t), acos(t), atan2(a, b)});
    include({exp(a), exp2(a % 40), log(a), log2(a), pow(a, b % 4)});
    include({ease(static_cast<Easing>(trial % 11), static_cast<EaseEnd>(trial % 3), t)});

    const Vec3 u{p.x, p.y, p.z};
    for (const Vec3& v : {normalize(u), cross(u, {a, b, t}), rotate(q, u)}) {
      include({v.x, v.y, v.z, length(v), dot(u, v)});
    }
    for (const Quat& r : {p * q, normalize(p), slerp(p, q, t), Quat::from_axis_angle(u, a)}) {
      include({r.x, r.y, r.z, r.w});
    }
    hash = hash_text(a.to_string(), hash);
  }
  return hash;
}

std::string run_scenario(const Pack& mannequin, SimdPath path) {
  std::uint64_t wild = 0;
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    wild = hash_combine(wild, checksum_of_random_poses(make_wild_pack(seed), path, 25));
  }
  std::ostringstream lines;
  const auto add = [&](const char* name, std::uint64_t checksum) {
    lines << name << ' ' << std::hex << std::setfill('0') << std::setw(16) << checksum << '\n';
  };
  lines << "rules_version " << rules_version << '\n';
  add("math", math_checksum());
  add("pack_bytes", hash_bytes(make_wild_pack(0).to_bytes()));
  add("simulation_hash", mannequin.simulation_hash());
  add("mannequin_poses", checksum_of_random_poses(mannequin, path, 500));
  add("wild_poses", wild);
  return lines.str();
}

int run(const std::string& folder) {
  const std::string bytes = read_all(folder + "/mannequin-v1.tactus");
  const Result<Pack> mannequin = Pack::from_bytes(std::as_bytes(std::span(bytes)));
  if (!mannequin) {
    std::cout << "mannequin-v1.tactus: " << mannequin.error().message << '\n';
    return 1;
  }
  const std::string expected = read_all(folder + "/checksums.txt");
  bool passed = true;
  for (const SimdPath path : supported_simd_paths()) {
    const std::string found = run_scenario(*mannequin, path);
    std::cout << to_string(path) << (found == expected ? ": same bits\n" : ": DIFFERENT\n" + found);
    passed = passed && found == expected;
  }
#if defined(__x86_64__) || defined(__aarch64__)
  if (best_simd_path() == SimdPath::scalar) {
    std::cout << "no SIMD path was built\n";
    passed = false;
  }
#endif
  return passed ? 0 : 1;
}

}  // namespace
}  // namespace tactus::test

int main(int argc, char** argv) {
  if (argc != 2) {
    std::cerr << "Usage: tactus-scenario FOLDER_WITH_CHECKSUMS\n";
    return 2;
  }
  return tactus::test::run(argv[1]);
}
