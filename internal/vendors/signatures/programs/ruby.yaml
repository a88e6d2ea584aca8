# Ruby, Bundler and Rails.
signatures:
  - program: Rails
    source: the source of Rails 6.1
    means: host-rejected
    pattern: 'HostAuthorization\S*\] Blocked hosts?: (?P<value>[^\s,"]+)'
    remedy: >-
      The kubelet's probes send the pod's address as Host. Give the probe a Host header that is in config.hosts, or exclude the health
      path from host authorization.
    matches: ['[ActionDispatch::HostAuthorization::DefaultResponseApp] Blocked host: 10.42.0.7']
    rejects: ['Started GET "/up" for 10.42.0.1']
  - program: Rails
    source: the source of Rails 6.1
    means: setting-missing
    pattern: 'Missing .(?P<key>secret_key_base). for ''\w+'' environment'
    remedy: >-
      Set SECRET_KEY_BASE, or RAILS_MASTER_KEY if the credentials file holds it. Use the existing value: a new one ends every session.
    matches: ["ArgumentError: Missing `secret_key_base` for 'production' environment, set this string with `bin/rails credentials:edit`"]
    rejects: ['=> Rails 7.1.3 application starting in production']
  - program: Rails
    source: the source of Rails 6.1
    means: setting-missing
    pattern: 'Missing encryption key to decrypt file with'
    remedy: Set RAILS_MASTER_KEY to the key that this environment's credentials were encrypted with.
    matches: ['Missing encryption key to decrypt file with. Ask your team for your master key and write it to /app/config/master.key']
    rejects: ['Adding config/master.key to store the encryption key']
  - program: Rails
    source: the source of Rails 6.1
    means: value-invalid
    pattern: 'ActiveSupport::MessageEncryptor::InvalidMessage'
    unless: '^\s*(?:from|rescue) '
    remedy: >-
      The key does not decrypt the data. At start-up it is RAILS_MASTER_KEY that belongs to another environment or has a trailing newline.
    matches: ['ActiveSupport::MessageEncryptor::InvalidMessage: ActiveSupport::MessageEncryptor::InvalidMessage']
    rejects: ["from /gems/activesupport/lib/active_support/message_encryptor.rb:209:in 'decrypt'"]
  - program: Bundler
    source: the source of Bundler 2.3
    means: image-incomplete
    pattern: 'Could not find (?P<module>[\w.-]+).* in (?:any of the sources|locally installed gems)'
    remedy: >-
      The gems of the lock file are not all in the image. Check that BUNDLE_PATH and BUNDLE_WITHOUT are as they were in the build, and
      that no volume hides the gems.
    matches: ['Could not find pg-1.5.4, nokogiri-1.16.0 in any of the sources (Bundler::GemNotFound)']
    rejects: ['Bundle complete! 20 Gemfile dependencies, 80 gems now installed.']
  - program: Bundler
    source: the source of Bundler 2.3
    means: image-incomplete
    pattern: 'Your Ruby version is \S+ but your Gemfile specified|Your bundle only supports platforms'
    remedy: >-
      The image's Ruby or processor is not the one that the Gemfile and its lock name. Pin the base image, or add the platform to the lock
      file.
    matches: ['Your Ruby version is 3.3.0, but your Gemfile specified 3.2.2']
    rejects: ['* Ruby version: ruby 3.3.0']
  - program: Bundler
    source: the source of Bundler 2.3
    means: image-incomplete
    pattern: 'bundler: command not found: (?P<module>\S+)|Could not locate (?P<module>Gemfile)'
    remedy: >-
      Bundler does not find the application's gems. Check the working directory, and that the command's gem is in a group that the image
      installs.
    matches: ['bundler: command not found: puma']
    rejects: ['bundler: failed to load command: puma (/usr/local/bundle/bin/puma)']
  - program: Ruby
    source: the library of Ruby 3.1
    means: image-incomplete
    pattern: 'cannot load such file -- (?P<module>[\w./-]+)'
    unless: '(?i)\bwarn'
    remedy: >-
      The file or gem is not in the image. Newer versions of Ruby leave out libraries that once came with it, which the Gemfile must then
      name.
    matches: ["kernel_require.rb:37:in 'require': cannot load such file -- csv (LoadError)"]
    rejects: ['WARN: skipping plugin: cannot load such file -- oj']
