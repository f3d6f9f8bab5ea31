#pragma once

#include <array>
#include <string>

#include <gdextension_interface.h>

// The engine's C interface. Nothing outside this folder calls it.
namespace tactus::gd {

using Type = GDExtensionVariantType;

/// What each built-in type can do. An entry is null where it does not apply.
struct TypeFunctions {
  GDExtensionPtrConstructor construct = nullptr;
  GDExtensionPtrConstructor copy = nullptr;
  GDExtensionPtrDestructor destroy = nullptr;
  GDExtensionVariantFromTypeConstructorFunc to_variant = nullptr;
  GDExtensionTypeFromVariantConstructorFunc from_variant = nullptr;
};

struct Interface {
  GDExtensionClassLibraryPtr library;
  std::array<TypeFunctions, GDEXTENSION_VARIANT_TYPE_PACKED_COLOR_ARRAY + 1> types;

  GDExtensionInterfacePrintError print_error;
  GDExtensionInterfacePrintWarning print_warning;

  GDExtensionInterfaceVariantNewCopy variant_new_copy;
  GDExtensionInterfaceVariantDestroy variant_destroy;
  GDExtensionInterfaceVariantGetType variant_get_type;
  GDExtensionInterfaceVariantGetTypeName variant_get_type_name;
  GDExtensionInterfaceVariantGetNamed variant_get_named;
  GDExtensionInterfaceVariantCall variant_call;
  GDExtensionInterfaceVariantHashCompare variant_hash_compare;
  GDExtensionInterfaceVariantStringify variant_stringify;
  GDExtensionInterfaceVariantCanConvertStrict variant_can_convert_strict;
  GDExtensionInterfaceVariantGetPtrConstructor variant_get_ptr_constructor;
  GDExtensionInterfaceVariantGetPtrBuiltinMethod variant_get_ptr_builtin_method;
  GDExtensionInterfaceVariantGetPtrUtilityFunction variant_get_ptr_utility_function;

  GDExtensionInterfaceStringNewWithUtf8CharsAndLen string_new_with_utf8_chars_and_len;
  GDExtensionInterfaceStringToUtf8Chars string_to_utf8_chars;
  GDExtensionInterfaceStringNameNewWithLatin1Chars string_name_new_with_latin1_chars;
  GDExtensionInterfaceArrayOperatorIndex array_operator_index;
  GDExtensionInterfaceArrayOperatorIndexConst array_operator_index_const;
  GDExtensionInterfaceDictionaryOperatorIndex dictionary_operator_index;
  GDExtensionInterfaceDictionaryOperatorIndexConst dictionary_operator_index_const;
  GDExtensionInterfacePackedByteArrayOperatorIndex packed_byte_array_operator_index;
  GDExtensionInterfacePackedByteArrayOperatorIndexConst packed_byte_array_operator_index_const;
  GDExtensionInterfacePackedInt64ArrayOperatorIndex packed_int64_array_operator_index;
  GDExtensionInterfacePackedInt64ArrayOperatorIndexConst packed_int64_array_operator_index_const;
  GDExtensionInterfacePackedStringArrayOperatorIndex packed_string_array_operator_index;
  GDExtensionInterfacePackedStringArrayOperatorIndexConst packed_string_array_operator_index_const;

  GDExtensionInterfaceGlobalGetSingleton global_get_singleton;
  GDExtensionInterfaceObjectMethodBindCall object_method_bind_call;
  GDExtensionInterfaceObjectMethodBindPtrcall object_method_bind_ptrcall;
  GDExtensionInterfaceObjectGetInstanceId object_get_instance_id;
  GDExtensionInterfaceObjectGetInstanceFromId object_get_instance_from_id;
  GDExtensionInterfaceObjectSetInstance object_set_instance;
  GDExtensionInterfaceObjectGetInstanceBinding object_get_instance_binding;
  GDExtensionInterfaceObjectSetInstanceBinding object_set_instance_binding;
  GDExtensionInterfaceRefSetObject ref_set_object;

  GDExtensionInterfaceClassdbConstructObject classdb_construct_object;
  GDExtensionInterfaceClassdbGetMethodBind classdb_get_method_bind;
  GDExtensionInterfaceClassdbRegisterExtensionClass2 classdb_register_extension_class2;
  GDExtensionInterfaceClassdbUnregisterExtensionClass classdb_unregister_extension_class;
  GDExtensionInterfaceClassdbRegisterExtensionClassMethod classdb_register_extension_class_method;
  GDExtensionInterfaceClassdbRegisterExtensionClassSignal classdb_register_extension_class_signal;
  GDExtensionInterfaceClassdbRegisterExtensionClassProperty
      classdb_register_extension_class_property;
  GDExtensionInterfaceClassdbRegisterExtensionClassPropertyGroup
      classdb_register_extension_class_property_group;
  GDExtensionInterfaceClassdbRegisterExtensionClassIntegerConstant
      classdb_register_extension_class_integer_constant;
  GDExtensionInterfaceGetGodotVersion get_godot_version;

  /// For functions that only some engines have.
  GDExtensionInterfaceGetProcAddress get_address;
};

extern Interface api;

/// Fills `api`. If the engine will not do, it says why and returns false.
bool load_interface(GDExtensionInterfaceGetProcAddress get_address,
                    GDExtensionClassLibraryPtr library);

/// Only in the editor. Before Godot 4.3 it does nothing.
void load_editor_help(const std::string& xml);

void print_error(const std::string& message);
void print_warning(const std::string& message);

}  // namespace tactus::gd
