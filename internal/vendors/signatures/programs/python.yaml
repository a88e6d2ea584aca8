# Python, and its common servers and frameworks.
signatures:
  - program: Python
    source: the strings and library of Python 3.11
    means: image-incomplete
    pattern: '(?:ModuleNotFoundError|ImportError|/python[\d.]*): No module named ''?(?P<module>[\w.]+)'
    unless: '(?i)\bwarn|optional'
    remedy: >-
      The module is not installed for this interpreter. Check the image's requirements, the working directory and PYTHONPATH, and whether
      it was installed for another user than the pod runs as.
    matches: ["ModuleNotFoundError: No module named 'psycopg2'", '/usr/local/bin/python: No module named uvicorn']
    rejects: ["WARNING plugin disabled: ModuleNotFoundError: No module named 'ujson'"]
  - program: Python
    source: the strings and library of Python 3.11
    means: image-incomplete
    pattern: '^ImportError: cannot import name ''\w+'' from (?:partially initialized module )?''(?P<module>[\w.]+)'''
    remedy: >-
      Packages in the image do not fit each other, often because a rebuild took a newer version of one that is not pinned. Go back to the
      last image that worked, and pin the version.
    matches: ["ImportError: cannot import name 'url_quote' from 'werkzeug.urls' (/usr/lib/python3/werkzeug/urls.py)"]
    rejects: ["DeprecationWarning: importing 'url_quote' from 'werkzeug.urls' is deprecated"]
  - program: Python
    source: the strings and library of Python 3.11
    means: image-incomplete
    pattern: 'python[\d.]*: can''t open file ''(?P<module>[^'']+)'': \[Errno 2\]'
    remedy: >-
      The script is not at that path. Check the command against the image, the working directory, and that no volume is mounted over the
      code.
    matches: ["python: can't open file '/app/main.py': [Errno 2] No such file or directory"]
    rejects: ["python: can't open file '/app/main.py': [Errno 13] Permission denied"]
  - program: Python
    source: the strings and library of Python 3.11
    means: value-invalid
    pattern: '(?:invalid literal for int\(\) with base 10:|Port could not be cast to integer value as) ''(?P<value>[^'']*)'''
    remedy: >-
      A value that should be a number is not. One with tcp:// in it is a variable that Kubernetes sets for a Service of that name: set the
      variable yourself, or turn enableServiceLinks off.
    matches: ["ValueError: invalid literal for int() with base 10: 'tcp://10.96.0.5:5432'"]
    rejects: ['    port = int(os.environ["DB_PORT"])']
  - program: Python
    source: the strings and library of Python 3.11
    means: system-limit
    pattern: 'RuntimeError: can''t start new thread'
    remedy: >-
      The pod has reached its limit on processes, or an old runtime's seccomp profile blocks the call that a newer image uses. If it fails
      at the first thread, update the node's runtime.
    matches: ["RuntimeError: can't start new thread"]
    rejects: ['RuntimeError: threads can only be started once']
  - program: Python
    source: the strings and library of Python 3.11
    means: flag-unknown
    pattern: ': error: unrecognized arguments: (?P<flag>\S+)'
    remedy: >-
      This version does not take the argument. Correct the container's args, where a flag and its value must be separate items or joined
      by an equals sign.
    matches: ['gunicorn: error: unrecognized arguments: --worker 4']
    rejects: ['usage: gunicorn [OPTIONS] [APP_MODULE]']
  - program: Python
    source: the strings and library of Python 3.11
    means: setting-missing
    pattern: ': error: the following arguments are required: (?P<key>[\w-]+)'
    remedy: Add the argument to the container's args. Setting command in a pod also drops the arguments that the image gives.
    matches: ['worker.py: error: the following arguments are required: --queue']
    rejects: ['positional arguments:']
  - program: Django
    source: the source of Django 3.2
    means: host-rejected
    pattern: 'Invalid HTTP_HOST header: \\?''(?P<value>[^''\\]+)'
    remedy: >-
      The kubelet's probes send the pod's address as Host. Give the probe a Host header that is in ALLOWED_HOSTS, or add the pod's address
      to that list.
    matches: ["Invalid HTTP_HOST header: '10.42.0.7:8000'. You may need to add '10.42.0.7' to ALLOWED_HOSTS."]
    rejects: ['Forbidden (Referer checking failed - no Referer.): /admin/']
  - program: Django
    source: the source of Django 3.2
    means: setting-missing
    pattern: 'The (?P<key>SECRET_KEY) setting must not be empty|You must set settings\.(?P<key>ALLOWED_HOSTS) if DEBUG is False'
    remedy: The settings file leaves this empty, usually because the variable that it reads is not set. Give the container that variable.
    matches: ['django.core.exceptions.ImproperlyConfigured: The SECRET_KEY setting must not be empty.']
    rejects: ['?: (security.W009) Your SECRET_KEY has less than 50 characters']
  - program: Django
    source: the source of Django 3.2
    means: setting-missing
    pattern: 'but settings are not configured\. You must either define the environment variable (?P<variable>DJANGO_SETTINGS_MODULE)'
    remedy: Set this variable on the container; manage.py sets it for itself, but workers and scripts do not.
    matches:
      - >-
        Requested setting DEBUG, but settings are not configured. You must either define the environment variable DJANGO_SETTINGS_MODULE
        or call
    rejects: ["Django version 4.2, using settings 'shop.settings'"]
  - program: Django
    source: the source of Django 3.2
    means: setting-missing
    pattern: 'settings\.(?P<key>DATABASES) is improperly configured'
    remedy: The database settings came out empty. Check the variable that they are read from, often DATABASE_URL.
    matches: ['django.core.exceptions.ImproperlyConfigured: settings.DATABASES is improperly configured. Please supply the ENGINE value.']
    rejects: ['System check identified no issues (0 silenced).']
  - program: Django
    source: the source of Django 3.2
    means: image-incomplete
    pattern: 'Error loading (?P<module>psycopg2|MySQLdb)(?: or psycopg)? module'
    remedy: The database driver, or the system library under it, is not in the image. Install it in the final stage of the build.
    matches: ["django.core.exceptions.ImproperlyConfigured: Error loading psycopg2 module: No module named 'psycopg2'"]
    rejects: ['UserWarning: The psycopg2 wheel package will be renamed from release 2.8']
  - program: Gunicorn
    source: the source of Gunicorn 20.1
    means: system-limit
    pattern: '\[CRITICAL\] WORKER TIMEOUT \(pid:'
    remedy: >-
      A worker was silent for longer than Gunicorn's timeout, 30 seconds by default. Look for a slow start under a low CPU limit or a call
      that hangs, then raise the timeout.
    matches: ['[2026-03-01 10:00:00 +0000] [1] [CRITICAL] WORKER TIMEOUT (pid:8)']
    rejects: ['[2026-03-01 10:00:00 +0000] [8] [INFO] Booting worker with pid: 8']
  - program: Gunicorn
    source: the source of Gunicorn 20.1
    means: image-incomplete
    pattern: 'Failed to find attribute ''\w+'' in ''(?P<module>[\w.]+)'''
    remedy: The module loads but has no application of that name. Correct the part after the colon in the container's command.
    matches: ["Failed to find attribute 'app' in 'main'."]
    rejects: ['[1] [INFO] Using worker: sync']
  - program: Gunicorn
    source: the source of Gunicorn 20.1
    means: value-invalid
    pattern: 'Error: ''(?P<value>[^'']*)'' is not a valid port number'
    remedy: The port to bind is empty or not a number. Kubernetes expands only $(NAME) in args, and the shell's form needs a shell.
    matches: ["Error: '$PORT' is not a valid port number."]
    rejects: ['[1] [INFO] Listening at: http://0.0.0.0:8000 (1)']
  - program: Uvicorn
    source: the source of Uvicorn 0.17
    means: image-incomplete
    pattern: 'Error loading ASGI app\. (?:Could not import|Attribute \\?"\S+ not found in) module \\?"(?P<module>[\w.]+)'
    remedy: >-
      The application named in the command is not found from the working directory. Correct the module's path or the working directory.
    matches: ['ERROR:    Error loading ASGI app. Could not import module "main".']
    rejects: ["INFO:     ASGI 'lifespan' protocol appears unsupported."]
  - program: SQLAlchemy
    source: the source of SQLAlchemy 1.4
    means: value-invalid
    pattern: 'Could not parse SQLAlchemy URL from'
    remedy: The database URL is empty or malformed. Look for quotes or an unexpanded variable in its value.
    matches: ["sqlalchemy.exc.ArgumentError: Could not parse SQLAlchemy URL from string ''"]
    rejects: ['INFO sqlalchemy.engine.Engine select pg_catalog.version()']
  - program: SQLAlchemy
    source: the source of SQLAlchemy 1.4
    means: value-invalid
    pattern: 'Can''t load plugin: sqlalchemy\.dialects:(?P<value>[\w.]+)'
    remedy: The URL's scheme names no installed dialect. For PostgreSQL it must be postgresql, and not postgres.
    matches: ["sqlalchemy.exc.NoSuchModuleError: Can't load plugin: sqlalchemy.dialects:postgres"]
    rejects: ['INFO  [alembic.runtime.migration] Context impl PostgresqlImpl.']
  - program: SQLAlchemy
    source: the source of SQLAlchemy 1.4
    means: system-limit
    pattern: 'QueuePool limit of size \d+ overflow \d+ reached'
    remedy: >-
      Every connection of the application's own pool is busy; the network is not at fault. Look for slow queries or sessions that are
      never closed before enlarging the pool.
    matches: ['sqlalchemy.exc.TimeoutError: QueuePool limit of size 5 overflow 10 reached, connection timed out, timeout 30.00']
    rejects: ['DEBUG sqlalchemy.pool.impl.QueuePool Created new connection']
  - program: Pydantic
    source: the source of Pydantic 1.10 and the strings of pydantic-core
    means: value-invalid
    pattern: 'unable to parse string as an integer \[type=int_parsing, input_value=''(?P<value>tcp://[^'']+)'''
    remedy: >-
      Kubernetes sets NAME_PORT to such an address for each Service in the namespace, and the settings class reads it as its own field.
      Set the variable yourself, or turn enableServiceLinks off.
    matches:
      - "  Input should be a valid integer, unable to parse string as an integer [type=int_parsing, input_value='tcp://10.96.0.5:80', input_type=str]"
    rejects: ["Input should be a valid integer, unable to parse string as an integer [type=int_parsing, input_value='abc', input_type=str]"]
  - program: Pydantic
    source: the source of Pydantic 1.10 and the strings of pydantic-core
    means: setting-missing
    pattern: '\d+ validation errors? for \w*Settings\b'
    remedy: >-
      The lines below name each field that is missing or wrong. Give the container a variable for it; a .env file from development is
      usually not in the image.
    matches: ['pydantic_core._pydantic_core.ValidationError: 2 validation errors for Settings']
    rejects: ['pydantic_core._pydantic_core.ValidationError: 1 validation error for Order']
  - program: Python
    source: the output of Python 3.11
    means: setting-missing
    pattern: '^TypeError: int\(\) argument must be a string.* not ''NoneType'''
    remedy: A number is read from something that is not set, most often a variable. The line of code above names it.
    matches: ["TypeError: int() argument must be a string, a bytes-like object or a real number, not 'NoneType'"]
    rejects: ["TypeError: int() argument must be a string, a bytes-like object or a real number, not 'list'"]
