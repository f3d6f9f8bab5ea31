#include "common/guard.hpp"

#include <new>
#include <stdexcept>

namespace tactus::capi {
namespace {

tactus_status note(tactus_status status, const char* message) {
  tactus_set_last_error(message);
  return status;
}

}  // namespace

tactus_status status_of_exception() noexcept {
  try {
    throw;
  } catch (const Failure& failure) {
    return note(failure.status, failure.message.c_str());
  } catch (const std::length_error&) {
    return note(TACTUS_NO_MEMORY, "a count is too large for any memory");
  } catch (const std::bad_alloc&) {
    return note(TACTUS_NO_MEMORY, "there is not enough memory");
  } catch (...) {
    return note(TACTUS_CALLBACK_THREW, "a callback threw an exception");
  }
}

std::vector<std::string> require_texts(const char* const* texts, std::size_t count,
                                       const char* name) {
  std::vector<std::string> copies;
  for (const char* text : require_list(texts, count, name)) {
    if (text == nullptr) {
      throw Failure{TACTUS_BAD_ARGUMENT, std::string(name) + " holds a null"};
    }
    copies.emplace_back(text);
  }
  return copies;
}

std::size_t require_index(std::size_t index, std::size_t count, const char* name) {
  if (index >= count) {
    throw Failure{TACTUS_BAD_ARGUMENT, "there is no " + std::string(name) + ' ' +
                                           std::to_string(index) + ", only " +
                                           std::to_string(count)};
  }
  return index;
}

}  // namespace tactus::capi
