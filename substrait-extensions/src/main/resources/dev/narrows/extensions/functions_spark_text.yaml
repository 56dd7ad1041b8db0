%YAML 1.2
---
# Spark's functions of strings and binaries, where they differ from the standard's.
#
# on_error: NULL makes a failure a NULL, but for a rare value whose result in Spark is not known.
# syntax names the regular expressions of Java 17, or of Java 19 and later.
urn: extension:dev.narrows:functions_spark_text
scalar_functions:
  - name: spark_upper
    description: >-
      Unicode's full upper case, in no locale.
    impls:
      - args: [{name: text, value: string}]
        return: string
  - name: spark_lower
    description: >-
      Unicode's full lower case, in no locale.
    impls:
      - args: [{name: text, value: string}]
        return: string
  - name: spark_initcap
    description: >-
      Title case at the start and after each space, and lower case elsewhere.
    impls:
      - args: [{name: text, value: string}]
        return: string
  - name: spark_jvm_upper
    description: >-
      Upper case as Java has it, in no locale.
    impls:
      - args: [{name: text, value: string}]
        return: string
  - name: spark_jvm_lower
    description: >-
      Lower case as Java has it, in no locale.
    impls:
      - args: [{name: text, value: string}]
        return: string
  - name: spark_jvm_initcap
    description: >-
      Java's lower case, with its title case at the start and after each space.
    impls:
      - args: [{name: text, value: string}]
        return: string
  - name: spark_substring
    description: >-
      A part, from a position that counts from 1, or from the end if negative.
    impls:
      - args:
          - {name: text, value: string}
          - {name: position, value: i32}
          - {name: length, value: i32}
        return: string
      - args:
          - {name: bytes, value: binary}
          - {name: position, value: i32}
          - {name: length, value: i32}
        return: binary
  - name: spark_substring_index
    description: >-
      What precedes the delimiter of this number, or follows it if the count is negative.
    impls:
      - args:
          - {name: text, value: string}
          - {name: delimiter, value: string}
          - {name: count, value: i32}
        return: string
  - name: spark_split_at
    description: >-
      The parts between delimiters. An empty delimiter occurs nowhere.
    impls:
      - args: [{name: text, value: string}, {name: delimiter, value: string}]
        return: list<string>
  - name: spark_limit_length
    description: >-
      Cuts off the spaces past a length. Any other character there is an error.
    impls:
      - args: [{name: text, value: string}, {name: limit, value: i32}]
        return: string
  - name: spark_pad_spaces
    description: >-
      Fills up to a length with spaces, and never cuts.
    impls:
      - args: [{name: text, value: string}, {name: length, value: i32}]
        return: string
  - name: spark_lpad
    description: >-
      Cuts to a length, or fills at the start.
    impls:
      - args:
          - {name: bytes, value: binary}
          - {name: length, value: i32}
          - {name: fill, value: binary}
        return: binary
  - name: spark_rpad
    description: >-
      Cuts to a length, or fills at the end.
    impls:
      - args:
          - {name: bytes, value: binary}
          - {name: length, value: i32}
          - {name: fill, value: binary}
        return: binary
  - name: spark_overlay
    description: >-
      Replaces a part. A negative length stands for that of the replacement.
    impls:
      - args:
          - {name: text, value: string}
          - {name: replacement, value: string}
          - {name: position, value: i32}
          - {name: length, value: i32}
        return: string
      - args:
          - {name: bytes, value: binary}
          - {name: replacement, value: binary}
          - {name: position, value: i32}
          - {name: length, value: i32}
        return: binary
  - name: spark_translate
    description: >-
      As translate, but a character that would become U+0000 is dropped.
    impls:
      - args: [{name: text, value: string}, {name: from, value: string}, {name: to, value: string}]
        return: string
  - name: spark_mask
    description: >-
      Replaces each kind of character with a code point, or keeps it if that is negative.
    impls:
      - args:
          - {name: text, value: string}
          - {name: upper, value: i32}
          - {name: lower, value: i32}
          - {name: digit, value: i32}
          - {name: other, value: i32}
        return: string
  - name: spark_chr
    description: >-
      The character of the lowest byte, or nothing for a negative code.
    impls:
      - args: [{name: code, value: i64}]
        return: string
  - name: spark_soundex
    description: >-
      The Soundex code, or the text itself unless it starts with a letter of ASCII.
    impls:
      - args: [{name: text, value: string}]
        return: string
  - name: spark_join_present
    description: >-
      Joins the strings that are not NULL. NULL if there are none.
    impls:
      - args: [{name: texts, value: "list<string>"}, {name: separator, value: string}]
        nullability: DECLARED_OUTPUT
        return: string?
  - name: spark_locate
    description: >-
      The position of a part from a start on, or 0.
    impls:
      - args: [{name: part, value: string}, {name: text, value: string}, {name: start, value: i32}]
        return: i32
  - name: spark_find_in_set
    description: >-
      The number of the item among fields that commas part, or 0.
    impls:
      - args: [{name: item, value: string}, {name: list, value: string}]
        return: i32
  - name: spark_starts_with
    description: >-
      Whether the bytes start so.
    impls:
      - args: [{name: bytes, value: binary}, {name: prefix, value: binary}]
        return: boolean
  - name: spark_ends_with
    description: >-
      Whether the bytes end so.
    impls:
      - args: [{name: bytes, value: binary}, {name: suffix, value: binary}]
        return: boolean
  - name: spark_contains
    description: >-
      Whether the part occurs in the bytes.
    impls:
      - args: [{name: bytes, value: binary}, {name: part, value: binary}]
        return: boolean
  - name: spark_require_choice
    description: >-
      The choice. One outside 1 to the count is an error.
    impls:
      - args: [{name: choice, value: i32}, {name: count, value: i32}]
        return: i32
  - name: spark_within
    description: >-
      The distance, or -1 if it is past the threshold.
    impls:
      - args: [{name: distance, value: i32}, {name: threshold, value: i32}]
        return: i32
  - name: spark_like_pattern
    description: >-
      A pattern of LIKE with a backslash in place of its escape character.
    impls:
      - args: [{name: pattern, value: string}, {name: escape, value: i32}]
        return: string
  - name: spark_rlike
    description: >-
      Whether the pattern matches somewhere.
    impls:
      - args: [{name: text, value: string}, {name: pattern, value: string}]
        options:
          syntax: {values: [JAVA, JAVA_17]}
        return: boolean
  - name: spark_regexp_instr
    description: >-
      The position of the first match, or 0.
    impls:
      - args: [{name: text, value: string}, {name: pattern, value: string}]
        options:
          syntax: {values: [JAVA, JAVA_17]}
        return: i32
  - name: spark_regexp_group
    description: >-
      A group of the first match. NULL if nothing matches.
    impls:
      - args:
          - {name: text, value: string}
          - {name: pattern, value: string}
          - {name: group, value: i32}
        options:
          syntax: {values: [JAVA, JAVA_17]}
        nullability: DECLARED_OUTPUT
        return: string?
  - name: spark_regexp_extract
    description: >-
      A group of the first match. Empty if nothing matches.
    impls:
      - args:
          - {name: text, value: string}
          - {name: pattern, value: string}
          - {name: group, value: i32}
        options:
          syntax: {values: [JAVA, JAVA_17]}
        return: string
  - name: spark_regexp_extract_all
    description: >-
      A group of each match.
    impls:
      - args:
          - {name: text, value: string}
          - {name: pattern, value: string}
          - {name: group, value: i32}
        options:
          syntax: {values: [JAVA, JAVA_17]}
        return: list<string>
  - name: spark_regexp_replace
    description: >-
      Replaces each match from a position on.
    impls:
      - args:
          - {name: text, value: string}
          - {name: pattern, value: string}
          - {name: replacement, value: string}
          - {name: position, value: i32}
        options:
          syntax: {values: [JAVA, JAVA_17]}
        return: string
  - name: spark_split
    description: >-
      The parts between matches. A limit above 0 is the most parts.
    impls:
      - args:
          - {name: text, value: string}
          - {name: pattern, value: string}
          - {name: limit, value: i32}
        options:
          syntax: {values: [JAVA, JAVA_17]}
        return: list<string>
  - name: spark_hex
    description: >-
      Hexadecimal digits in upper case.
    impls:
      - args: [{name: value, value: i64}]
        return: string
      - args: [{name: bytes, value: binary}]
        return: string
      - args: [{name: text, value: string}]
        return: string
  - name: spark_unhex
    description: >-
      The bytes of hexadecimal digits. An odd number of them has a zero before it.
    impls:
      - args: [{name: digits, value: string}]
        options:
          on_error: {values: [ERROR, "NULL"]}
        nullability: DECLARED_OUTPUT
        return: binary?
  - name: spark_base64
    description: >-
      Base64, in one line or in those of MIME.
    impls:
      - args: [{name: bytes, value: binary}, {name: breaks_lines, value: boolean}]
        return: string
  - name: spark_unbase64
    description: >-
      The bytes of Base64. Unless it is strict, it passes over all that is no digit.
    impls:
      - args: [{name: digits, value: string}, {name: strict, value: boolean}]
        options:
          on_error: {values: [ERROR, "NULL"]}
        nullability: DECLARED_OUTPUT
        return: binary?
  - name: spark_encode
    description: >-
      The bytes in a character set.
    impls:
      - args: [{name: text, value: string}, {name: charset, value: string}]
        return: binary
  - name: spark_decode
    description: >-
      The text of bytes in a character set.
    impls:
      - args: [{name: bytes, value: binary}, {name: charset, value: string}]
        return: string
  - name: spark_is_utf8
    description: >-
      Whether the bytes are UTF-8.
    impls:
      - args: [{name: bytes, value: binary}]
        return: boolean
      - args: [{name: text, value: string}]
        return: boolean
  - name: spark_validate_utf8
    description: >-
      The text of bytes that must be UTF-8.
    impls:
      - args: [{name: bytes, value: binary}]
        options:
          on_error: {values: [ERROR, "NULL"]}
        nullability: DECLARED_OUTPUT
        return: string?
      - args: [{name: text, value: string}]
        options:
          on_error: {values: [ERROR, "NULL"]}
        nullability: DECLARED_OUTPUT
        return: string?
  - name: spark_repair_utf8
    description: >-
      The text, with U+FFFD for what is not UTF-8.
    impls:
      - args: [{name: bytes, value: binary}]
        return: string
      - args: [{name: text, value: string}]
        return: string
  - name: spark_crc32
    description: >-
      The CRC-32.
    impls:
      - args: [{name: bytes, value: binary}]
        return: i64
  - name: spark_luhn_check
    description: >-
      Whether the digits pass Luhn's test.
    impls:
      - args: [{name: digits, value: string}]
        return: boolean
  - name: spark_aes_encrypt
    description: >-
      The initialization vector, and then the encrypted bytes.
    impls:
      - args:
          - {name: mode, options: [ECB, CBC, GCM]}
          - {name: bytes, value: binary}
          - {name: key, value: binary}
          - {name: vector, value: binary}
          - {name: associated, value: binary}
        return: binary
  - name: spark_aes_decrypt
    description: >-
      The reverse of spark_aes_encrypt.
    impls:
      - args:
          - {name: mode, options: [ECB, CBC, GCM]}
          - {name: bytes, value: binary}
          - {name: key, value: binary}
          - {name: associated, value: binary}
        options:
          on_error: {values: [ERROR, "NULL"]}
        nullability: DECLARED_OUTPUT
        return: binary?
  - name: spark_parse_url
    description: >-
      A part of a URL, such as HOST, as java.net.URI has it.
    impls:
      - args: [{name: url, value: string}, {name: part, value: string}]
        options:
          on_error: {values: [ERROR, "NULL"]}
        nullability: DECLARED_OUTPUT
        return: string?
  - name: spark_url_encode
    description: >-
      The text as a field of an HTML form.
    impls:
      - args: [{name: text, value: string}]
        return: string
  - name: spark_url_decode
    description: >-
      The reverse of spark_url_encode.
    impls:
      - args: [{name: text, value: string}]
        options:
          on_error: {values: [ERROR, "NULL"]}
        nullability: DECLARED_OUTPUT
        return: string?
  - name: spark_format
    description: >-
      The value as one constant specifier of java.util.Formatter writes it.
    impls:
      - args: [{name: specifier, value: string}, {name: value, value: string}]
        return: string
      - args: [{name: specifier, value: string}, {name: value, value: boolean}]
        return: string
      - args: [{name: specifier, value: string}, {name: value, value: i8}]
        return: string
      - args: [{name: specifier, value: string}, {name: value, value: i16}]
        return: string
      - args: [{name: specifier, value: string}, {name: value, value: i32}]
        return: string
      - args: [{name: specifier, value: string}, {name: value, value: i64}]
        return: string
      - args: [{name: specifier, value: string}, {name: value, value: fp64}]
        return: string
  - name: spark_format_number
    description: >-
      The number as java.text.DecimalFormat writes it. A pattern is constant. NULL for negative
      places.
    impls:
      - args: [{name: value, value: "decimal<P,S>"}, {name: places, value: i32}]
        nullability: DECLARED_OUTPUT
        return: string?
      - args: [{name: value, value: fp64}, {name: places, value: i32}]
        nullability: DECLARED_OUTPUT
        return: string?
      - args: [{name: value, value: "decimal<P,S>"}, {name: pattern, value: string}]
        nullability: DECLARED_OUTPUT
        return: string?
      - args: [{name: value, value: i64}, {name: pattern, value: string}]
        nullability: DECLARED_OUTPUT
        return: string?
      - args: [{name: value, value: fp64}, {name: pattern, value: string}]
        nullability: DECLARED_OUTPUT
        return: string?
  - name: spark_to_number
    description: >-
      The number in a constant format, with the type that the call declares.
    impls:
      - args: [{name: text, value: string}, {name: format, value: string}]
        options:
          on_error: {values: [ERROR, "NULL"]}
        nullability: DECLARED_OUTPUT
        return: decimal?<38,0>
  - name: spark_to_char
    description: >-
      The number in a constant format.
    impls:
      - args: [{name: value, value: "decimal<P,S>"}, {name: format, value: string}]
        return: string
  - name: spark_get_json_object
    description: >-
      What a path matches in a document. NULL if nothing does, or if either is malformed.
    impls:
      - args: [{name: document, value: string}, {name: path, value: string}]
        options:
          float_digits: {values: [SHORTEST, JAVA_17]}
        nullability: DECLARED_OUTPUT
        return: string?
  - name: spark_json_array_length
    description: >-
      The number of elements. NULL for anything but an array.
    impls:
      - args: [{name: document, value: string}]
        nullability: DECLARED_OUTPUT
        return: i32?
  - name: spark_json_object_keys
    description: >-
      The names of the members. NULL for anything but an object.
    impls:
      - args: [{name: document, value: string}]
        nullability: DECLARED_OUTPUT
        return: list?<string>
  - name: spark_json_tuple
    description: >-
      The text of each named member, or NULL. It takes any number of names.
    impls:
      - args: [{name: document, value: string}, {name: name, value: string}]
        variadic: {min: 1}
        options:
          float_digits: {values: [SHORTEST, JAVA_17]}
        nullability: DECLARED_OUTPUT
        return: list<string?>
  - name: spark_from_json
    description: >-
      The document as the type that the call declares. The names are those of its fields, each
      before the names within it.
    impls:
      - args: [{name: document, value: string}, {name: names, value: "list<string>"}]
        options:
          float_digits: {values: [SHORTEST, JAVA_17]}
        nullability: DECLARED_OUTPUT
        return: any?
  - name: spark_json_quote
    description: >-
      The text as a string of JSON.
    impls:
      - args: [{name: text, value: string}]
        return: string
  - name: spark_json_float
    description: >-
      The number in JSON, or a string if it is not finite.
    impls:
      - args: [{name: value, value: fp32}]
        options:
          float_digits: {values: [SHORTEST, JAVA_17]}
        return: string
      - args: [{name: value, value: fp64}]
        options:
          float_digits: {values: [SHORTEST, JAVA_17]}
        return: string
