# What particular programs say when they fail. The entries are in the folder programs, a file for each family.
meanings:
  - {name: heap, meaning: the runtime's own memory ceiling is reached}
  - {name: disk-full, meaning: the file system that it writes to is full}
  - {name: cloud-identity, meaning: "a cloud gives it no identity, or refuses the one that it has"}
  - {name: config-invalid, meaning: it cannot make sense of a configuration file}
  - {name: setting-missing, meaning: a setting that it requires is not given}
  - {name: value-invalid, meaning: a setting has a value that it does not accept}
  - {name: flag-unknown, meaning: it is started with an argument that it does not know}
  - {name: data-not-empty, meaning: it wants an empty data folder}
  - {name: data-version, meaning: another version wrote its data}
  - {name: data-locked, meaning: "another process holds its data, or left a lock behind"}
  - {name: data-corrupt, meaning: its data is damaged}
  - {name: migration, meaning: the database's schema is not as it expects}
  - {name: image-incomplete, meaning: "the image lacks a module, library or class, or has the wrong runtime"}
  - {name: cpu-unsupported, meaning: the node's processor lacks instructions that it needs}
  - {name: tls, meaning: "a certificate, key or handshake is not accepted"}
  - {name: server-refuses, meaning: a server that it calls answers no}
  - {name: membership, meaning: it cannot form or join its cluster}
  - {name: system-limit, meaning: a limit of the system is too low for it}
  - {name: kernel, meaning: the node's kernel lacks something that it needs}
  - {name: api-missing, meaning: the cluster does not serve a kind that it needs}
  - {name: lease-lost, meaning: it lost its leader's lease}
  - {name: host-rejected, meaning: it rejects the Host header of a request}
  - {name: bug, meaning: the program itself is at fault}
  - {name: other, meaning: something that only its remedy tells}
signatures:
  - program: Python
    source: the Python library reference, Built-in Exceptions
    means: bug
    pattern: '^RecursionError: maximum recursion depth exceeded'
    remedy: A function calls itself without end. The frames that repeat in the stack trace name it.
    matches: ["RecursionError: maximum recursion depth exceeded while calling a Python object"]
    rejects: ["INFO maximum recursion depth is 1000"]
