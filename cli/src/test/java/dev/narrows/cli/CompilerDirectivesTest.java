package dev.narrows.cli;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class CompilerDirectivesTest {
  @Test
  void theJvmAcceptsThem() throws Exception {
    assertThat(CompilerDirectives.install()).contains("8 compiler directives added");
  }
}
