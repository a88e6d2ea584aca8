# Rust's standard library.
signatures:
  - program: Rust
    source: the output of a program built with Rust 1.95
    means: setting-missing
    pattern: 'on an .Err. value: NotPresent$|^[^:]+: NotPresent$'
    remedy: The program read a variable that is not set. The source line in the panic above shows which; give it to the container.
    matches: ['called `Result::unwrap()` on an `Err` value: NotPresent']
    rejects: ['imagePullPolicy: IfNotPresent']
  - program: Rust
    source: the output of a program built with Rust 1.95
    means: value-invalid
    pattern: 'ParseIntError \{ kind: (?:InvalidDigit|Empty) \}'
    remedy: >-
      A value that should be a number is not. If it is a port, a Service of that name may have set the variable to a tcp:// address: set
      it yourself, or turn enableServiceLinks off.
    matches: ['called `Result::unwrap()` on an `Err` value: ParseIntError { kind: InvalidDigit }']
    rejects: ['note: run with `RUST_BACKTRACE=1` environment variable to display a backtrace']
  - program: Rust
    source: the output of a program built with Rust 1.95
    means: system-limit
    pattern: '^memory allocation of \d+ bytes failed'
    remedy: The system refused one allocation, which is not how a container's limit acts. A huge size points to a bug or to damaged input.
    matches: ['memory allocation of 70368744177664 bytes failed']
    rejects: ['allocated 4096 bytes']
