#include "playback/graph/graph_data.hpp"

namespace tactus::detail {

Fixed along_curve(const FadeCurve& curve, Fixed share) {
  const std::vector<FadeCurve::Point>& points = curve.points;
  if (points.empty()) {
    return curve.easing == Easing::linear ? share : ease(curve.easing, curve.end, share);
  }
  const auto next = std::ranges::upper_bound(points, share, {}, &FadeCurve::Point::x);
  if (next == points.begin() || next == points.end()) {
    return (next == points.begin() ? points.front() : points.back()).y;
  }
  // A Bezier curve whose control points divide the width into thirds.
  const FadeCurve::Point& last = next[-1];
  const Fixed width = next->x - last.x;
  const Fixed t = (share - last.x) / width;
  const Fixed leaving = last.y + width * last.slope_after / 3;
  const Fixed arriving = next->y - width * next->slope_before / 3;
  const Fixed middle = lerp(leaving, arriving, t);
  return lerp(lerp(lerp(last.y, leaving, t), middle, t),
              lerp(middle, lerp(arriving, next->y, t), t), t);
}

}  // namespace tactus::detail
