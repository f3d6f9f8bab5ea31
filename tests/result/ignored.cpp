// Each line that ends in "ignored" must get a warning, and no other may.

#include <functional>

#include "tactus/math/fixed.hpp"
#include "tactus/math/result.hpp"
#include "tactus/tactus.h"

tactus::Result<void> save_game();
tactus::Result<int> count_saves();
tl::expected<int, int> unrelated();

void ignore(const std::function<tactus::Result<void>()>& callback) {
  tactus::Fixed::parse("1");                                              // ignored
  save_game();                                                            // ignored
  count_saves();                                                          // ignored
  callback();                                                             // ignored
  save_game().and_then(count_saves);                                      // ignored
  count_saves().map([](int count) { return count + 1; });                 // ignored
  count_saves().transform([](int /*count*/) {});                          // ignored
  save_game().map_error([](tactus::Error why) { return why; });           // ignored
  save_game().or_else([](const tactus::Error&) { return save_game(); });  // ignored
  tactus_world_end_tick(nullptr);                                         // ignored

  static_cast<void>(save_game());
  unrelated();
}
