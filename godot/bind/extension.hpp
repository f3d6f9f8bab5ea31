#pragma once

#include <exception>
#include <string>

#include "bind/engine.hpp"
#include "bind/property_style.hpp"

namespace tactus::gd {

/// The C++ half of an object of one of our classes. The engine's half owns it.
class Extension {
 public:
  Extension() = default;
  Extension(const Extension&) = delete;
  Extension& operator=(const Extension&) = delete;
  virtual ~Extension() = default;

  virtual void on_notification(int /*what*/) {}

  // The engine asks these about every property, before it looks among those of the class.
  virtual bool set_dynamic(const StringName& /*name*/, const Variant& /*value*/) { return false; }
  virtual std::optional<Variant> get_dynamic(const StringName& /*name*/) { return std::nullopt; }
  virtual std::vector<DynamicProperty> list_dynamic() { return {}; }

  /// Goes before its errors.
  [[nodiscard]] virtual std::string describe() const;

  /// Whether a script has freed the object during the call that is under way. Check after running
  /// one: the C++ half lasts until the call returns, but self() may then be null.
  [[nodiscard]] bool is_freed() const { return owner_ == nullptr || is_free_queued_; }

  /// For a call from another of our objects.
  template <typename Work>
  void keep_alive(Work work) {
    const Call call(*this);
    work();
  }

  /// Runs a call from the engine, and prints what it throws.
  template <typename Work>
  // NOLINTNEXTLINE(bugprone-exception-escape): report() calls only what every engine has.
  void guard(const char* method, Work work) noexcept {
    const Call call(*this);
    try {
      work();
    } catch (const std::exception& error) {
      report(method, error.what());
    }
  }

  /// For ClassBinder: makes the engine's half, and frees this one.
  GDExtensionObjectPtr attach(const char* base_class, const char* class_name);
  void release();

  /// The engine reads a node after its notifications and signals return. So one that a script frees
  /// during a call leaves the tree at once, and goes at the end of the frame.
  void put_off_freeing();
  [[nodiscard]] bool is_in_call() const { return calls_ != 0; }

  /// Null if it is not of one of our classes.
  static Extension* of(const Handle& object);

 protected:
  [[nodiscard]] GDExtensionObjectPtr owner() const { return owner_; }

 private:
  class Call {
   public:
    explicit Call(Extension& callee) : callee_(callee) { ++callee_.calls_; }
    Call(const Call&) = delete;
    Call& operator=(const Call&) = delete;

    ~Call() {
      if (--callee_.calls_ == 0 && callee_.owner_ == nullptr) {
        delete &callee_;
      }
    }

   private:
    Extension& callee_;
  };

  void report(const char* method, const char* cause) const;

  GDExtensionObjectPtr owner_ = nullptr;
  int calls_ = 0;
  bool is_free_queued_ = false;
};

/// The base of a class that extends one of the engine's.
template <typename EngineClass>
class Extends : public Extension {
 public:
  using Base = EngineClass;

  [[nodiscard]] Base self() const { return Base(owner()); }
};

/// A handle to an object of one of our classes.
template <typename Class>
class Instance : public Class::Base {
 public:
  using Class::Base::Base;
  static constexpr const char* class_name = Class::class_name;

  Class* operator->() const { return static_cast<Class*>(Extension::of(*this)); }
  Class& operator*() const { return *operator->(); }
};

}  // namespace tactus::gd
