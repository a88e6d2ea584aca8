# PHP, its process manager, Composer and Laravel.
signatures:
  - program: PHP
    source: the strings of PHP 8.2
    means: heap
    pattern: 'Allowed memory size of \d+ bytes exhausted'
    remedy: >-
      One script reached PHP's memory_limit, which the container's limit does not change. Raise memory_limit, and keep it times the number
      of workers under the container's limit.
    matches: ['PHP Fatal error:  Allowed memory size of 134217728 bytes exhausted (tried to allocate 20480 bytes) in /app/a.php on line 3']
    rejects: ['memory_limit => 128M => 128M']
  - program: PHP
    source: the strings of PHP 8.2
    means: image-incomplete
    pattern: 'Failed opening required ''(?P<module>[^'']+)'''
    remedy: The file is not there. Check that Composer's install ran in the build, and that no volume is mounted over the code.
    matches: ["PHP Fatal error:  Uncaught Error: Failed opening required '/app/vendor/autoload.php' (include_path='.:/usr/local/lib/php')"]
    rejects: ['NOTICE: ready to handle connections']
  - program: PHP
    source: the strings of PHP 8.2
    means: image-incomplete
    pattern: 'Uncaught Error: (?:Call to undefined function (?P<module>[\w\\]+)|Class "(?P<module>[\w\\]+)" not found)'
    remedy: >-
      An extension or a package is not in the image. Enable the extension, or check that the package is not only a development dependency.
    matches: ['PHP Fatal error:  Uncaught Error: Call to undefined function mysqli_connect() in /app/db.php:3']
    rejects: ['PHP Deprecated:  Function utf8_encode() is deprecated in /app/a.php on line 3']
  - program: PHP
    source: the strings of PHP 8.2
    means: system-limit
    pattern: 'server reached pm\.max_children setting'
    remedy: >-
      Every worker is busy, so requests and probes wait. Look for a slow dependency, then raise pm.max_children as far as the memory limit
      allows, or add replicas.
    matches: ['WARNING: [pool www] server reached pm.max_children setting (5), consider raising it']
    rejects: ['NOTICE: [pool www] child 12 started']
  - program: PHP
    source: the strings of PHP 8.2
    means: config-invalid
    pattern: '\[(?P<file>/[^\s:]+):(?P<lineNumber>\d+)\] unknown entry ''(?P<key>[^'']+)'''
    remedy: PHP-FPM does not know this entry, or it stands outside its section. Correct the file.
    matches: ["ERROR: [/usr/local/etc/php-fpm.d/www.conf:12] unknown entry 'pm.max_child'"]
    rejects: ['NOTICE: configuration file /usr/local/etc/php-fpm.conf test is successful']
  - program: Composer
    source: composer src/Composer/Autoload/AutoloadGenerator.php
    means: image-incomplete
    pattern: 'Your Composer dependencies require (?:a PHP version|the following PHP extensions)'
    remedy: >-
      The dependencies were installed with another PHP than the image runs. Use the same version and extensions in both stages of the
      build.
    matches:
      - 'Composer detected issues in your platform: Your Composer dependencies require a PHP version ">= 8.2.0". You are running 8.1.27.'
    rejects: ['Generating optimized autoload files']
  - program: Laravel
    source: excerpts of its source
    means: setting-missing
    pattern: 'No application encryption key has been specified'
    remedy: 'Set APP_KEY from a Secret. Use the existing key: a new one cannot read what the old one encrypted.'
    matches: ['production.ERROR: No application encryption key has been specified.']
    rejects: ['INFO  Application key set successfully.']
