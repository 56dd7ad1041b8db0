package dev.narrows.translator.sql;

import static org.assertj.core.api.Assertions.assertThat;

import dev.narrows.translator.sql.SqlException.Kind;
import io.substrait.proto.Expression;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The columns of the table are id, items, s, pairs, m and turned. */
class NestedTest {
  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '`',
      textBlock =
          """
          s.a, nested.s.a, (s).a, s['A']  => $2.0, $2.0, $2.0, $2.0
          s.inner.dup, s.inner.DUP        => $2.1.0, $2.1.1
          s.*                             => $2.0, $2.1, $2.2
          nested.s.inner.*                => $2.1.0, $2.1.1
          items[1], pairs[3].y            => $1[0], $3[2].1
          items[0], items[id]             => element_at($1, 0L), element_at($1, $0::i64)
          pairs[id].x                     => element_at($3, $0::i64).0
          m['k'].v, m[s.name]             => $4['k'].0, element_at($4, $2.2)
          cardinality(m), len(items)      => cardinality($4), cardinality($1)
          map_keys(m), map_values(m)[1].v => map_keys($4), map_values($4)[0].0
          array[1, id]                    => [1, $0]
          array[id + 1, 2.5][1]           => [add($0, 1)::decimal<11,1>, 2.5M][0]
          items = array['1', null]        => equal($1, [1, null])
          items = array[3000000000]       => equal($1::list<i64>, [3000000000L])
          s is null                       => is_null($2)
          """)
  void translatesAccessAndConstruction(String selectList, String expected) {
    assertThat(Plans.text("select " + selectList + " from nested"))
        .isEqualTo("nested > " + expected);
  }

  /** substrait-java can write a struct constructor, but can't read one. */
  @Test
  void writesARowAsAStructOfItsCounterpartsType() {
    var equal = firstSelected("select pairs[1] = ('1', null) from nested").getScalarFunction();
    var fields = equal.getArguments(1).getValue().getNested().getStruct().getFieldsList();

    assertThat(fields).hasSize(2);
    assertThat(fields.getFirst().getLiteral().getI32()).isEqualTo(1);
    assertThat(fields.getLast().getLiteral().getNull().hasString()).isTrue();
  }

  @Test
  void groupsByAFieldHoweverItIsSpelled() {
    assertThat(Plans.text("select s['a'], min(items) from nested group by nested.s.a"))
        .isEqualTo("nested > $2.0, $1 > group ($0) [min($1)] > $0, $1");
  }

  @Test
  void reachesIntoAnOuterColumn() {
    var subquery = firstSelected("select (select s.a) from nested").getSubquery();
    var reference = subquery.getScalar().getInput().getProject().getExpressions(0).getSelection();

    assertThat(reference.getOuterReference().getStepsOut()).isEqualTo(1);
    assertThat(reference.getDirectReference().getStructField().getField()).isEqualTo(2);
    assertThat(reference.getDirectReference().getStructField().getChild().hasStructField())
        .isTrue();
  }

  @Test
  void namesTheFieldsOfTheResultDepthFirst() {
    assertThat(names("select s as t, id, m, row(1, pairs) from nested"))
        .containsExactly(
            "t", "a", "inner", "dup", "DUP", "name", "id", "m", "v", "row", "f1", "f2", "x", "y");
  }

  @Test
  void namesAColumnAfterItsField() {
    assertThat(names("select s.a, s['name'], pairs[1].x, items[1], m['k'].v, array[1] from nested"))
        .containsExactly("a", "name", "x", "items", "v", "array");
  }

  @Test
  void keepsATablesFieldNamesBesideARow() {
    assertThat(names("select case when id > 0 then pairs[1] else (1, 'a') end as p from nested"))
        .containsExactly("p", "x", "y");
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '`',
      textBlock =
          """
          s.b               => no field b; the fields are a, inner, name
          s.inner.Dup       => the field name Dup is ambiguous
          id.x              => no field x in integer
          pairs.x           => take an element first
          m.k               => look up a key with ['k']
          s[1]              => must be the name of a field
          id[1]             => a subscript needs a list, a map or a struct, not integer
          items[1.5]        => a subscript needs bigint
          id.*              => needs a table or a struct
          map_keys(items)   => map_keys needs a map, not list<integer>
          items = 1         => can't combine list<integer> with integer
          pairs[1] = turned => whose fields are in another order
          sum(items)        => sum needs a number
          """)
  void explainsWhatIsWrong(String selectList, String message) {
    RefusalsTest.check("select " + selectList + " from nested", Kind.INVALID_QUERY, message);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '`',
      textBlock =
          """
          s.name::int[]     => a cast of text other than a literal
          items[offset(1)]  => OFFSET in a subscript
          concat(items)     => concatenating a list
          """)
  void namesWhatIsUnsupported(String selectList, String message) {
    RefusalsTest.check("select " + selectList + " from nested", Kind.UNSUPPORTED, message);
  }

  @Test
  void namesASchemaThatIsNotThere() {
    RefusalsTest.check("select main.nested.id from nested", Kind.INVALID_QUERY, "no schema main");
  }

  @Test
  void limitsTheDepthAndSizeOfATypeThatItBuilds() {
    assertThat(names("select " + "array[".repeat(100) + "1" + "]".repeat(100))).hasSize(1);
    RefusalsTest.check(
        "select " + "array[".repeat(101) + "1" + "]".repeat(101), Kind.LIMIT_EXCEEDED, "100 deep");
    RefusalsTest.check(
        "select (x, x) as x from (".repeat(40) + "select 1 as x" + ") t".repeat(40),
        Kind.LIMIT_EXCEEDED,
        "100000 parts");
  }

  private static Expression firstSelected(String sql) {
    return Plans.translate(sql).getRelations(0).getRoot().getInput().getProject().getExpressions(0);
  }

  private static List<String> names(String sql) {
    return Plans.translate(sql).getRelations(0).getRoot().getNamesList();
  }
}
