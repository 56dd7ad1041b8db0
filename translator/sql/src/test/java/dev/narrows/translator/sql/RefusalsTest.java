package dev.narrows.translator.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.narrows.translator.sql.SqlException.Kind;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RefusalsTest {
  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '`',
      textBlock =
          """
          select wide * wide * wide * wide from t         => 40 fractional digits
          select 'infinity'::date                         => an infinite date
          select 7 // 2                                   => the operator //
          select $$text$$                                 => dollar quotes
          select java.lang.Math.abs(1)                    => java.lang.Math.abs
          drop table t                                    => only queries
          select 1; select 2                              => more than one statement
          """)
  void namesWhatIsUnsupported(String sql, String message) {
    check(sql, Kind.UNSUPPORTED, message);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '`',
      textBlock =
          """
          select z from a                           => no column z; the columns are id, x (line 1, column 8)
          select id from a, b                       => id is ambiguous
          select Dup from cased                     => Dup is ambiguous
          select a.x from a q                       => no table named a
          select 1 from a, a                        => two tables named a
          select id from a group by x               => id must be in GROUP BY
          select (select id) from a group by x      => id must be in GROUP BY
          select x from a where sum(x) > 1          => not allowed in WHERE
          select sum(max(x)) from a                 => not allowed in another aggregate
          select x from a order by 2                => not a position
          select distinct x from a order by id      => SELECT DISTINCT
          select x from a where x                   => WHERE needs boolean, not integer
          select s = 1 from t                       => can't combine text with integer
          select d > '1994-02-30' from t            => '1994-02-30' is not a valid date
          select i = '1.5' from t                   => '1.5' is not a valid integer
          select d::int from t                      => can't cast date to integer
          select (select * from a)                  => has 2 columns
          select 1 union select 1, 2                => 1 columns in one part and 2 in another
          """)
  void explainsWhatIsInvalid(String sql, String message) {
    check(sql, Kind.INVALID_QUERY, message);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '`',
      textBlock =
          """
          select prize from t               => did you mean price? (line 1, column 8)
          select t.nano from t              => did you mean nanos? (line 1, column 8)
          select (select user_id) from cased => did you mean UserId? (line 1, column 16)
          select nestd.id from nested       => did you mean nested? (line 1, column 8)
          select s.nmae from nested         => did you mean name? (line 1, column 8)
          select 1, lenght(s) from t        => did you mean length? (line 1, column 11)
          select 1, i::integr from t        => did you mean integer? (line 1, column 11)
          select cast(i as varchr(3)) from t => did you mean varchar? (line 1, column 8)
          select cuont(*) from t            => did you mean count? (line 1, column 8)
          select * exclude (smal) from t    => did you mean small? (line 1, column 19)
          """)
  void suggestsTheNearestName(String sql, String message) {
    assertThat(catchThrowableOfType(SqlException.class, () -> Plans.translate(sql)))
        .hasMessageEndingWith(message);
  }

  @Test
  void refusesTheOrderOfJsonb() {
    check("select '10'::jsonb > '9'", Kind.UNSUPPORTED, "the order of jsonb");
    check("select '10'::jsonb order by 1", Kind.UNSUPPORTED, "the order of jsonb");
  }

  @Test
  void placesSyntaxErrors() {
    check(
        "select i,\n  from t", Kind.SYNTAX, "syntax error: unexpected \"from\" (line 2, column 3)");
    check(
        "select date '2020-01-01' +",
        Kind.SYNTAX,
        "unexpected end of the query (line 1, column 27)");
    check("select 'abc", Kind.SYNTAX, "never closed (line 1, column 8)");
    check("select 1.5_000", Kind.SYNTAX, "a number runs into");
    check(" -- nothing\n;", Kind.SYNTAX, "empty");
  }

  static void check(String sql, Kind kind, String message) {
    SqlException exception = catchThrowableOfType(SqlException.class, () -> Plans.translate(sql));

    assertThat(exception).hasMessageContaining(message);
    assertThat(exception.kind()).isEqualTo(kind);
  }
}
