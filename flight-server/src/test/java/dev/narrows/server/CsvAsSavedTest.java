package dev.narrows.server;

import static org.assertj.core.api.Assertions.assertThat;

import dev.narrows.executor.error.ErrorCode;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A file as people save it gives the table of the clean one, or else a message. */
class CsvAsSavedTest extends TableFixture {
  private static final String CLEAN =
      """
      zip,name,price,day,paid
      01234,Müller,1234.5,2026-04-13,true
      99501,"Smith, ""Jo""\",2.25,2026-04-03,false
      00007,,,,
      """;

  private static final List<String> COLUMNS =
      List.of(
          "zip: Utf8",
          "name: Utf8",
          "price: FloatingPoint(DOUBLE)",
          "day: Date(DAY)",
          "paid: Bool");

  private static final List<String> ROWS =
      List.of(
          "01234,Müller,1234.5,2026-04-13,true",
          "99501,Smith, \"Jo\",2.25,2026-04-03,false",
          "00007,null,null,null,null");

  static Stream<String> variants() {
    String semicolons = separatedBy(";");
    return Stream.of(
        CLEAN,
        CLEAN.strip(),
        "\ufeff" + CLEAN,
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        "\n\n" + CLEAN.replace("\n", "\n\n,,,,\n  \n"),
        CLEAN.replace("\n", ",\n"),
        "Sales report\n\n" + CLEAN,
        "Sales report,,,,\nExported:,2026-05-01,,,\n,,,,\n" + CLEAN,
        "Sales of April, May, and June\n" + CLEAN,
        "sep=;\r\n" + semicolons,
        semicolons,
        semicolons.replace("1234.5", "1234,5").replace("2.25", "2,25"),
        semicolons.replace("1234.5", "1.234,50").replace("2.25", "2,25"),
        CLEAN.replace("1234.5", "\"1,234.50\""),
        CLEAN.replace("1234.5", "\"1234,5\"").replace("2.25", "\"2,25\""),
        semicolons.replace("1234.5", "1\u00a0234,5").replace("2.25", "2,25"),
        CLEAN.replace("1234.5", " 1.2345E+3 "),
        separatedBy("\t"),
        separatedBy("|"),
        separatedBy(", "),
        CLEAN.replace("true", "TRUE").replace("false", "False"),
        """
        "zip","name","price","day","paid"
        "01234","Müller","1234.5","2026-04-13","true"
        "99501","Smith, ""Jo""\","2.25","2026-04-03","false"
        "00007","","","",""
        """,
        withDays("13/04/2026", "03/04/2026"),
        withDays("4/13/2026", "4/3/2026"),
        withDays("13.04.2026", "3.4.2026"),
        withDays("13-04-2026", "03-04-2026"),
        withDays("2026/04/13", "2026/4/3"),
        withDays("13-APR-2026", "3 April 2026"),
        withDays("\"April 13, 2026\"", "Apr 3 2026"));
  }

  @ParameterizedTest
  @MethodSource("variants")
  void givesTheCleanTable(String saved) throws IOException {
    text("t.csv", saved);

    assertThat(columns("SELECT * FROM t")).isEqualTo(COLUMNS);
    assertThat(rows("SELECT * FROM t")).isEqualTo(ROWS);
  }

  @Test
  void namesMatchInAnyLetterCase() throws IOException {
    text("SALES.CSV", " ID ,Name,name,\n1,a,b,c\n");

    assertThat(rows("SELECT id, NAME, name_1, column3 FROM sales")).containsExactly("1,a,b,c");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      textBlock =
          """
          03/04/2026 # 04/05/2026
          13/04/2026 # 04/13/2026
          03/04/26 # 13/04/26
          2026-02-30 # 2026-02-01
          2026-01-01 10:00:00Z # 2026-01-01 10:00:00
          1,234 # 2,500
          1.234 # 2.500
          1,5 # 2.5
          007 # 8
          123 456 # 654 321
          +4930123 # +4940456
          192.168.100.200 # 192.168.100.201
          12 # N/A
          1e999 # 1
          123456789012345678901234567890123456789 # 1
          """)
  void whatIsAmbiguousStaysText(String first, String second) throws IOException {
    text("t.csv", "id;v\n1;%s\n2;%s\n".formatted(first, second));

    assertThat(columns("SELECT v FROM t")).containsExactly("v: Utf8");
    assertThat(rows("SELECT v FROM t")).containsExactly(first, second);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      textBlock =
          """
          9223372036854775807 # -9223372036854775808 # Int(64, true) # 9223372036854775807
          9223372036854775808 # 1 # Decimal(38, 0, 128) # 9223372036854775808
          9007199254740993 # 0.5 # Decimal(38, 1, 128) # 9007199254740993.0
          99999999999999.99 # 1 # Decimal(38, 2, 128) # 99999999999999.99
          0.30000000000000004 # NaN # FloatingPoint(DOUBLE) # 0.30000000000000004
          −1 234.5 # 1 # FloatingPoint(DOUBLE) # -1234.5
          1,234,567 # 12 # Int(64, true) # 1234567
          4/13/2026 1:05 PM # 4/13/2026 # Timestamp(MICROSECOND, null) # 2026-04-13T13:05
          2026-01-01T00:00:00.123456789 # 2026-01-01 # Timestamp(NANOSECOND, null) # 2026-01-01T00:00:00.123456789
          2026-01-01 00:30:00+02:00 # 2026-01-01T00:00Z # Timestamp(MICROSECOND, UTC) # 2025-12-31T22:30
          12:00:00 AM # 9:30 # Time(MICROSECOND, 64) # 00:00
          """)
  void aColumnGetsTheTypeThatHoldsAllOfIt(String first, String second, String type, String value)
      throws IOException {
    text("t.tsv", "id\tv\n1\t%s\n2\t%s\n".formatted(first, second));

    assertThat(columns("SELECT v FROM t")).containsExactly("v: " + type);
    assertThat(rows("SELECT v FROM t WHERE id = 1")).containsExactly(value);
  }

  @Test
  void oneColumnSettlesTheOthers() throws IOException {
    text("t.csv", "a;b;c;d\n03/04/2026;13/04/2026;1,234;2,5\n");

    assertThat(rows("SELECT * FROM t")).containsExactly("2026-04-03,2026-04-13,1.234,2.5");
  }

  @Test
  void optionsSettleWhatIsOpen() throws IOException {
    text("t.txt", "note\nmore notes\n03/04/26!1.234!007!NA\n");

    assertThat(
            rows(
                """
                SELECT * FROM read_csv('t.txt', delim = '!', skip = 2, header = false, nullstr = 'NA',
                  date_order => 'MDY', decimal_separator := ',', types = {'column2': 'INTEGER'})
                """))
        .containsExactly("2026-03-04,1234,7,null");
    assertFails("SELECT * FROM 't.txt'", ErrorCode.UNSUPPORTED, "read_csv");
    assertFails(
        "SELECT * FROM read_csv('t.txt', delimiter = '!')",
        ErrorCode.INVALID_VALUE,
        "delimiter",
        "delim,");
    assertFails(
        "SELECT * FROM read_csv('t.txt', types = {'no': 'int'}, skip = 2)",
        ErrorCode.COLUMN_NOT_FOUND,
        "column no");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      textBlock =
          """
          1,a~2,b~ # 1,a~2,b
          name,town~Jo,Rome~ # Jo,Rome
          ,v~0,a~1,b~ # 0,a~1,b
          land,2020,2021~a,5,6~ # a,5,6
          price~1,5~2,25~ # 1.5~2.25
          name~Smith, Jo~Doe, Al~ # Smith, Jo~Doe, Al
          Staff~name,town~Jo,Rome~Al,Oslo~ # Jo,Rome~Al,Oslo
          Sales report,,~Exported:,2026-05-01,~name,qty,price~a,1,2~ # a,1,2
          Report~by Jo~April~name,qty~a,1~ # a,1
          name,v~a,N/A~b,5~ # a,N/A~b,5
          ,,v~a,x,p~b,y,q~ # a,x,p~b,y,q
          a, b~1, 2~, ~3, 4~ # 1,2~3,4
          1,,,~2,3,4,5~ # 1,null,null,null~2,3,4,5
          name;price, net~a;1,5~ # a,1.5
          size,n~5" pipe,1~"",2~ # 5" pipe,1~,2
          """)
  void tellsAHeaderFromDataAndATitle(String saved, String expected) throws IOException {
    text("t.csv", saved.replace('~', '\n'));

    assertThat(String.join("~", rows("SELECT * FROM t"))).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      textBlock =
          """
          a,b~1,2~3~ # line 3 has only 1 of the 2 fields
          a,b~"x~y",2~~3,4,5~ # line 5 has more than the 2 fields
          a,b,c~x,y,z,w~u,v,w,t~ # line 2 has more than the 3 fields
          a,b~1,2~3,"open~4,5~ # line 3 has quotes that don't match
          a,b~1,"x"y~ # line 2 has quotes that don't match
          a,b~1~2~3~4,5~ # line 2 has only 1 of the 2 fields
          id,v,note~1,N/A~2,5~3,6~ # line 2 has only 2 of the 3 fields
          id,"name" ,qty~1,a,2~ # line 1 has quotes that don't match
          a,b|c~x,y|z~ # Give the option delim
          """)
  void namesTheFileAndTheLineOfAFault(String saved, String message) throws IOException {
    text("t.csv", saved.replace('~', '\n'));

    assertFails("SELECT * FROM t", ErrorCode.UNREADABLE_FILE, "t.csv", message);
  }

  @ParameterizedTest
  @ValueSource(strings = {"windows-1252", "utf-16", "utf-16le"})
  void anotherEncodingIsNotGuessed(String encoding) throws IOException {
    Files.writeString(place("t.csv"), CLEAN, Charset.forName(encoding));

    assertFails("SELECT * FROM t", ErrorCode.UNREADABLE_FILE, "is not UTF-8", "option encoding");
    assertThat(rows("SELECT * FROM read_csv('t.csv', encoding = '" + encoding + "')"))
        .isEqualTo(ROWS);
  }

  @Test
  void aGivenTypeGuessesNoMark() throws IOException {
    text("t.csv", "id;kg\n1;1,234\n");
    String query = "SELECT kg FROM read_csv('t.csv', types = {'kg': 'double'}%s)";

    assertFails(query.formatted(""), ErrorCode.UNREADABLE_FILE, "line 2", "decimal_separator");
    assertThat(rows(query.formatted(", decimal_separator = ','"))).containsExactly("1.234");
  }

  @Test
  void oneFileDoesNotAssumeWhatAnotherDisproves() throws IOException {
    text("t/a.tsv", "id\tv\n1\t1.234,5\n");
    text("t/b.tsv", "id\tv\n2\t1.234\n");

    assertThat(rows("SELECT v FROM t")).containsExactly("1.234,5", "1.234");
  }

  @Test
  void oneColumnKeepsItsCommasAndMayKeepItsEmptyRows() throws IOException {
    text("t.tsv", "tags\na,b\n\nc,d\n");
    text("empty.csv", "\n");

    assertThat(rows("SELECT tags FROM t")).containsExactly("a,b", "c,d");
    assertThat(rows("SELECT tags FROM read_csv('t.tsv', keep_empty_rows = true)"))
        .containsExactly("a,b", "null", "c,d");
    assertFails("SELECT * FROM \"empty\"", ErrorCode.UNREADABLE_FILE, "it is empty");
  }

  @Test
  void aGivenTypeRoundsNothing() throws IOException {
    text("t.csv", "v\n1.50\n1.255\n");

    assertFails(
        "SELECT * FROM read_csv('t.csv', types = {'v': 'decimal(9,2)'})",
        ErrorCode.UNREADABLE_FILE,
        "line 3 has '1.255' in the column v");
    assertThat(rows("SELECT * FROM read_csv('t.csv', types = {'V': 'decimal(9,3)'})"))
        .containsExactly("1.500", "1.255");
  }

  private static String separatedBy(String separator) {
    return CLEAN.replace("Smith,", "Smith~").replace(",", separator).replace('~', ',');
  }

  private static String withDays(String first, String second) {
    return CLEAN.replace("2026-04-13", first).replace("2026-04-03", second);
  }
}
