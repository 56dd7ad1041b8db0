package dev.narrows.translator.sql;

import static org.assertj.core.api.Assertions.assertThat;

import io.substrait.relation.Rel;
import io.substrait.type.Type;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ResultTypesTest {
  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '`',
      textBlock =
          """
          i / 2, small + i, i % 2, -i, abs(i), d - d, nullif(i, 0)            => i32
          length(s), octet_length(s), strpos(s, 'a'), price::int, try_cast(s as int) => i32
          big * 2, 2147483648, least(i, big), extract(week from d), hour(tz)  => i64
          extract(minute from time '01:02'), extract(doy from ts), sign(i)    => i64
          sum(small), sum(i), count(*), count(distinct s)                     => i64
          sum(big)                                                            => decimal<38,0>
          sum(price)                                                          => decimal<38,2>
          wide + wide, wide - 1, wide * 2, abs(wide), -wide                   => decimal<38,10>
          wide * wide                                                         => decimal<38,20>
          price * price                                                       => decimal<31,4>
          avg(price), sum(1)::decimal(13) / 3                                 => decimal<25,12>
          sum(price) / sum(price)                                             => decimal<38,12>
          1.0 / 3                                                             => decimal<17,16>
          round(price, 1)                                                     => decimal<15,1>
          ceil(price), floor(price), trunc(price), round(price)               => decimal<14,0>
          sign(price)                                                         => decimal<1,0>
          extract(second from ts), extract(epoch from tz - ts)                => decimal<26,6>
          r + r, -r                                                           => fp32
          price + f, r + i, round(f, 2), floor(f), sqrt(i), power(i, 2)       => fp64
          exp(f), ln(f), log(f), log2(f), pi(), 1e300, 'nan'::float8          => fp64
          sum(r), sum(f), avg(small), avg(big), avg(r)                        => fp64
          null, lower(s), upper(s), reverse(s), repeat(s, 2), replace(s, s, s) => string
          lpad(s, 3), rpad(s, 3, '*'), trim(s, 'x'), rtrim(s), right(s, 1)    => string
          substring(s from 2), concat(s, b, i), i::text                       => string
          min(s), max(s), any_value(s)                                        => string
          starts_with(s, s), ends_with(s, s), contains(s, s), b is not true   => boolean
          i is distinct from j, (i, j) < (1, 2), (i, j) in ((1, 2), (3, 4))   => boolean
          max(b), bool_and(b), bool_or(b)                                     => boolean
          d + 1, 1 + d, ts::date, date(tz)                                    => date
          min(d), max(d)                                                      => date
          d + interval '1' month, d + interval '2 hours', millis + '1 day'    => precision_timestamp<6>
          date_trunc('day', d), '2020-01-01'::timestamp, coalesce(d, ts)      => precision_timestamp<6>
          nanos - interval 1 day                                              => precision_timestamp<9>
          tz - interval '1 year', timestamp with time zone '2020-01-01'       => precision_timestamp_tz<6>
          ts - d, interval (i) hour, interval '1 day' - interval '1 hour'     => interval_compound
          age(ts, ts), age(tz), justify_days(ts - d), justify_hours('1 day')  => interval_compound
          (ts - d) * f, (ts - d) / 2, date_trunc('day', ts - d), to_days(i)   => interval_compound
          sum(ts - d), avg(tz - d), min(ts - d), justify_interval('1 day')    => interval_compound
          ts + (ts - d), make_timestamp(1, 2, 3, 4, 5, 6), strptime(s, '%F')  => precision_timestamp<6>
          tz - (ts - d), to_timestamp(s, s), ts at time zone s                => precision_timestamp_tz<6>
          date_trunc('day', tz, s), date_bin('1 hour', tz, tz)                => precision_timestamp_tz<6>
          to_char(ts, s), to_char(d, s), to_char(ts - d, s), dayname(tz)      => string
          strftime(ts::time + interval '1 hour', '%T'), monthname(d)          => string
          to_date(s, s), last_day(d), make_date(i, i, i)                      => date
          date_diff('day', d, tz), date_sub('day', d, ts), day(ts - d)        => i64
          isfinite(d), isfinite(ts), isfinite(tz)                             => boolean
          """)
  void everyColumnHasTheType(String selectList, String expected) {
    Rel plan = Plans.readBack("select " + selectList + " from t");

    assertThat(plan.getRecordType().fields()).map(PlanText::of).containsOnly(expected);
    assertThat(PlanText.of(plan)).startsWith("t > ");
  }

  @Test
  void columnsAreNullableWhereTheyArePadded() {
    assertThat(nullability("select x, count(*), sum(x) from a group by x"))
        .containsExactly(false, false, true);
    assertThat(nullability("select a.x, p.x + 1 from a left join a p on false"))
        .containsExactly(false, true);
    assertThat(nullability("select id, x + 1 from a group by id, rollup (x)"))
        .containsExactly(false, true);
  }

  private static List<Boolean> nullability(String sql) {
    return Plans.readBack(sql).getRecordType().fields().stream().map(Type::nullable).toList();
  }
}
