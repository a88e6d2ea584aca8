# Spring, Quarkus and what usually runs with them.
signatures:
  - program: Spring Boot
    source: spring-boot DataSourceBeanCreationFailureAnalyzer.java
    means: setting-missing
    pattern: 'Failed to configure a DataSource: ''url'' attribute is not specified'
    remedy: No database URL reached the application. Set SPRING_DATASOURCE_URL, or activate the profile whose file holds it.
    matches: ["Failed to configure a DataSource: 'url' attribute is not specified and no embedded datasource could be configured."]
    rejects: ['HikariPool-1 - Start completed.']
  - program: Spring Boot
    source: spring-boot BindException.java
    means: value-invalid
    pattern: 'Failed to bind properties under ''(?P<key>[^'']+)'' to'
    remedy: >-
      The lines below give the value and where it came from. One that begins with tcp:// is a variable that Kubernetes sets for a Service
      of that name: set it yourself, or turn enableServiceLinks off.
    matches: ["Failed to bind properties under 'server.port' to java.lang.Integer:"]
    rejects: ['Tomcat initialized with port 8080 (http)']
  - program: Spring Boot
    source: spring-boot ConfigDataResourceNotFoundException.java and ConfigDataLocationNotFoundException.java
    means: config-invalid
    pattern: 'Config data (?:resource|location) ''(?:[a-z ]+ \[)?(?P<file>[^''\]]+)\]?''(?: via location ''[^'']+'')? (?:does not exist|cannot be found)'
    remedy: >-
      A location in spring.config.import or spring.config.location is absent. Compare it with the mount and the ConfigMap's keys, or mark
      it optional.
    matches: ["Config data resource 'file [/config/application.yaml]' via location '/config/application.yaml' does not exist"]
    rejects: ['Skipping missing config data location optional:file:./config/']
  - program: Spring
    source: the strings of spring-core and spring-beans 4.3
    means: setting-missing
    pattern: 'Could not resolve placeholder ''(?P<key>[a-z][\w.-]*)'''
    remedy: >-
      No file of the active profiles and no variable gives this property. Add it to the ConfigMap, or set it as a variable in capitals
      with underscores for the dots.
    matches: ['java.lang.IllegalArgumentException: Could not resolve placeholder ''payment.url'' in value "${payment.url}"']
    rejects: ['Could not resolve placeholder ''PAYMENT_URL'' in value "${PAYMENT_URL}"']
  - program: Spring
    source: the strings of spring-core and spring-beans 4.3
    means: bug
    pattern: 'NoSuchBeanDefinitionException: No qualifying bean of type '''
    unless: 'DEBUG|TRACE'
    remedy: >-
      A bean that another needs was not made. If the same image starts elsewhere, a profile or a property that switches it on is missing
      here.
    matches:
      - >-
        Caused by: org.springframework.beans.factory.NoSuchBeanDefinitionException: No qualifying bean of type 'com.example.Mailer'
        available
    rejects: ["Bean 'mailer' of type [com.example.Mailer] is not eligible for getting processed by all BeanPostProcessors"]
  - program: Spring
    source: the strings of spring-core and spring-beans 4.3
    means: bug
    pattern: 'Is there an unresolvable circular reference'
    remedy: >-
      Beans depend on each other in a circle, which Spring Boot forbids since 2.6. Go back to the last image that started, and break the
      circle in the code.
    matches: ["Error creating bean with name 'a': Requested bean is currently in creation: Is there an unresolvable circular reference?"]
    rejects: ["Eagerly caching bean 'a' to allow for resolving potential circular references"]
  - program: Quarkus
    source: smallrye-config ConfigMessages.java
    means: setting-missing
    pattern: 'SRCFG00014: (?:The config p|P)roperty (?P<key>\S+)'
    remedy: >-
      No configuration source gives this property. Set it as a variable in capitals with underscores, or check that the right profile is
      active.
    matches: ['java.util.NoSuchElementException: SRCFG00014: Property payment.url not found']
    rejects: ['WARN Unrecognized configuration key "quarkus.foo" was provided; it will be ignored']
  - program: Quarkus
    source: smallrye-config ConfigMessages.java
    means: value-invalid
    pattern: 'SRCFG000(?:29|30): Expected an? \w+ value, got \\?"(?P<value>[^"\\]*)'
    remedy: >-
      A property that takes a number has something else. A value that begins with tcp:// comes from a Service of the same name: turn
      enableServiceLinks off.
    matches: ['java.lang.NumberFormatException: SRCFG00029: Expected an integer value, got "tcp://10.96.0.5:80"']
    rejects: ['INFO Profile prod activated.']
  - program: HikariCP
    source: an excerpt of its source
    means: system-limit
    pattern: '- Connection is not available, request timed out after \d+ms'
    unless: 'total=0\b'
    remedy: >-
      The application's own pool had no connection to give. Look for slow queries, connections that are never returned, or a database that
      is down, before enlarging the pool.
    matches:
      - >-
        SQLTransientConnectionException: HikariPool-1 - Connection is not available, request timed out after 30000ms (total=10, active=10,
        idle=0)
    rejects:
      - >-
        SQLTransientConnectionException: HikariPool-1 - Connection is not available, request timed out after 30000ms (total=0, active=0,
        idle=0)
  - program: the Java buildpack
    source: an excerpt of its memory calculator's source
    means: system-limit
    pattern: 'fixed memory regions require \S+ which is greater than \S+ available for allocation'
    remedy: >-
      The container's memory limit does not even cover what the JVM needs outside its heap. Raise the limit, or lower BPL_JVM_THREAD_COUNT
      and the code cache.
    matches: ['fixed memory regions require 632170K which is greater than 512M available for allocation: -XX:MaxDirectMemorySize=10M']
    rejects: ['Calculated JVM Memory Configuration: -XX:MaxDirectMemorySize=10M -Xmx416405K (Total Memory: 1G, Thread Count: 250)']
