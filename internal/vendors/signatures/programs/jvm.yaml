# The Java virtual machine and its standard library.
signatures:
  - program: the JVM
    source: the strings of OpenJDK 17
    means: heap
    pattern: 'OutOfMemoryError: (?:Java heap space|GC overhead limit exceeded)'
    remedy: >-
      The heap is full; unless -Xmx or MaxRAMPercentage says otherwise, it is a quarter of the container's limit. Raise it to about three
      quarters of the limit, or raise both; if it fills again, look for a leak.
    matches:
      - 'Exception in thread "main" java.lang.OutOfMemoryError: Java heap space'
      - 'Terminating due to java.lang.OutOfMemoryError: GC overhead limit exceeded'
    rejects: ['Picked up JAVA_TOOL_OPTIONS: -XX:+ExitOnOutOfMemoryError -Xmx512m']
  - program: the JVM
    source: the strings of OpenJDK 17
    means: heap
    pattern: 'OutOfMemoryError: (?:Metaspace|Compressed class space)'
    remedy: >-
      The space for loaded classes is full, and a larger -Xmx does not help. Raise MaxMetaspaceSize, which buildpack images calculate for
      you, and leave room for it under the container's limit.
    matches: ['java.lang.OutOfMemoryError: Metaspace']
    rejects: ['Calculated JVM Memory Configuration: -XX:MaxMetaspaceSize=120M -Xmx400M']
  - program: the JVM
    source: the strings of OpenJDK 17, and an excerpt of an older version's source
    means: heap
    pattern: 'OutOfMemoryError: (?:Direct buffer memory|Cannot reserve \d+ bytes of direct buffer memory)'
    remedy: >-
      Buffers outside the heap have reached MaxDirectMemorySize, which buildpack images set to only 10M. Raise it, and leave room for it
      under the container's limit.
    matches: ['java.lang.OutOfMemoryError: Cannot reserve 4194304 bytes of direct buffer memory (allocated: 8413184, limit: 10485760)']
    rejects: ['JVM arguments [-Xms1g, -Xmx1g, -XX:MaxDirectMemorySize=536870912]']
  - program: the JVM
    source: the strings of OpenJDK 17
    means: system-limit
    pattern: 'OutOfMemoryError: unable to create (?:new )?native thread'
    remedy: >-
      This is not the heap: the pod has reached the kubelet's podPidsLimit, or the node is out of process ids. Look for a thread pool
      without a bound before raising the limit.
    matches: ['java.lang.OutOfMemoryError: unable to create native thread: possibly out of memory or process/resource limits reached']
    rejects: ['java.lang.OutOfMemoryError: Java heap space']
  - program: the JVM
    source: the strings of OpenJDK 17
    means: system-limit
    pattern: 'There is insufficient memory for the Java Runtime Environment|Could not reserve enough space for (?:\d+KB )?object heap'
    remedy: >-
      The system refused the JVM memory or a thread. Check that -Xms and -Xmx fit the node; if the next line speaks of a thread, an old
      runtime's seccomp profile or the pod's process limit is the likelier cause.
    matches: ['# There is insufficient memory for the Java Runtime Environment to continue.']
    rejects: ['VM settings: Max. Heap Size (Estimated): 247.50M']
  - program: the JVM
    source: the strings of OpenJDK 17
    means: value-invalid
    pattern: 'Invalid (?:maximum|initial) heap size: (?P<value>\S+)'
    remedy: The JVM takes sizes such as 512m or 2g, and not Kubernetes' 512Mi, a fraction or an unexpanded variable. Correct the flag.
    matches: ['Invalid maximum heap size: -Xmx512Mi']
    rejects: ['heap size [1gb], compressed ordinary object pointers [true]']
  - program: the JVM
    source: the strings of OpenJDK 17
    means: value-invalid
    pattern: 'Initial heap size set to a larger value than the maximum heap size'
    remedy: '-Xms is above -Xmx, often because the image sets one and the pod the other. Set both in the same place.'
    matches: ['Initial heap size set to a larger value than the maximum heap size']
    rejects: ['Initial heap size: 256M']
  - program: the JVM
    source: the strings of OpenJDK 17
    means: value-invalid
    pattern: '^Multiple garbage collectors selected'
    remedy: The image's start script picks one collector and the pod's Java options another. Remove one of them.
    matches: ['Multiple garbage collectors selected']
    rejects: ['[0.004s][info][gc] Using G1']
  - program: the JVM
    source: the strings of OpenJDK 17
    means: flag-unknown
    pattern: '^(?:Unrecognized|Improperly specified) VM option ''(?P<flag>[^'']+)'''
    remedy: >-
      This version of Java does not take the option; those of the CMS collector and the old GC logging were removed. Take it out of the
      arguments or the Java options variable.
    matches: ["Unrecognized VM option 'UseConcMarkSweepGC'"]
    rejects: ['OpenJDK 64-Bit Server VM warning: Ignoring option MaxPermSize; support was removed in 8.0']
  - program: the JVM
    source: the strings of OpenJDK 17
    means: image-incomplete
    pattern: 'Error: (?:Unable to access|Invalid or corrupt) jarfile (?P<module>\S+)'
    remedy: >-
      The jar is not readable at that path. Check the command against the image, the working directory, and that no volume is mounted over
      the jar's folder.
    matches: ['Error: Unable to access jarfile /app/app.jar']
    rejects: ['Starting Shop v1.2 using Java 17 with PID 1 (/app/app.jar started by app in /app)']
  - program: the JVM
    source: the strings of OpenJDK 17
    means: image-incomplete
    pattern: 'Could not find or load main class (?P<module>\S+)'
    remedy: >-
      The class is not on the class path. If the name looks like an option, the arguments are split wrongly; Spring Boot 3.2 also moved
      its JarLauncher to another package.
    matches: ['Error: Could not find or load main class org.springframework.boot.loader.JarLauncher']
    rejects: ['INFO main class is com.example.Shop']
  - program: the JVM
    source: the strings of OpenJDK 17
    means: image-incomplete
    pattern: 'no main manifest attribute, in (?P<module>\S+)'
    remedy: The image holds the plain jar rather than the executable one. Copy the repackaged jar into the image.
    matches: ['no main manifest attribute, in /app/shop-plain.jar']
    rejects: ['INFO Reading manifest attribute Implementation-Version']
  - program: the JVM
    source: the strings of OpenJDK 17
    means: image-incomplete
    pattern: '(?P<module>[\w/.$]+) has been compiled by a more recent version of the Java Runtime'
    remedy: >-
      The code was built for a newer Java than the image runs: class file version 61 is Java 17, and 65 is Java 21. Use a newer base
      image, or build for the older release.
    matches:
      - >-
        java.lang.UnsupportedClassVersionError: com/example/Shop has been compiled by a more recent version of the Java Runtime (class
        file version 65.0)
    rejects: ['Starting Shop using Java 17.0.9 with PID 1']
  - program: the JVM
    source: the strings of OpenJDK 17
    means: image-incomplete
    pattern: 'Error opening zip file or JAR manifest missing : (?P<module>\S+)'
    remedy: >-
      A -javaagent option names a jar that is not there. Check the init container or injector that should copy it, and the volume that
      they share.
    matches: ['Error opening zip file or JAR manifest missing : /otel/javaagent.jar']
    rejects: ['Picked up JAVA_TOOL_OPTIONS: -javaagent:/otel/javaagent.jar']
  - program: the JVM
    source: the strings of OpenJDK 17
    means: image-incomplete
    pattern: '(?:^|Caused by: |thread "main" )java\.lang\.(?:NoClassDefFoundError|ClassNotFoundException): (?P<module>[\w$]+[./][\w./$]+)'
    remedy: >-
      A library is missing from the image, or is there in another version than the code was built with. Compare the dependencies with
      those of the last image that worked.
    matches: ['Caused by: java.lang.ClassNotFoundException: org.postgresql.Driver']
    rejects:
      - 'java.lang.NoClassDefFoundError: Could not initialize class com.example.Settings'
      - 'DEBUG optional integration skipped: java.lang.ClassNotFoundException: kotlin.Unit'
  - program: the JVM
    source: the strings of OpenJDK 17
    means: image-incomplete
    pattern: 'UnsatisfiedLinkError: no (?P<module>\S+) in java\.library\.path'
    remedy: A native library is not in the image, or not for this processor. Install it, or use a base image that is less slim.
    matches: ['java.lang.UnsatisfiedLinkError: no fontmanager in java.library.path: /usr/lib']
    rejects: ['The Apache Tomcat Native library was not found on the java.library.path: [/usr/lib]']
  - program: the JVM
    source: the strings of OpenJDK 17
    means: value-invalid
    pattern: 'No suitable driver found for \S'
    remedy: >-
      No JDBC driver takes this URL. Check that it begins with jdbc and the driver's name, as URLs in operators' Secrets often do not, and
      that the driver is in the image.
    matches: ['java.sql.SQLException: No suitable driver found for postgres://db:5432/shop']
    rejects: ['Registered driver with driverClassName=org.postgresql.Driver was not found, trying direct instantiation.']
  - program: the JVM
    source: the strings of OpenJDK 17
    means: value-invalid
    pattern: 'NumberFormatException: For input string: \\?"(?P<value>[^"\\]*)'
    remedy: >-
      A value that should be a number is not. One that begins with tcp:// is a variable that Kubernetes sets for a Service of that name:
      set the variable yourself, or turn enableServiceLinks off.
    matches: ['Caused by: java.lang.NumberFormatException: For input string: "tcp://10.96.0.5:80"']
    rejects: ['at java.base/java.lang.NumberFormatException.forInputString(NumberFormatException.java:67)']
  - program: the JVM
    source: the strings of OpenJDK 17
    means: tls
    pattern: 'unable to find valid certification path to requested target'
    remedy: >-
      Java's own trust store lacks the authority that signed the server's certificate. Mount a trust store that has it; adding it to the
      system's bundle is not enough.
    matches: ['javax.net.ssl.SSLHandshakeException: PKIX path building failed: unable to find valid certification path to requested target']
    rejects: ['trustStore is: /opt/java/lib/security/cacerts']
  - program: the JVM
    source: the strings of OpenJDK 17
    means: tls
    pattern: 'No subject alternative (?:names present|names matching|DNS name matching)'
    remedy: >-
      The server's certificate is not for the name that was dialled. Call it by a name in the certificate, or add the Service's name to
      the certificate.
    matches: ['java.security.cert.CertificateException: No subject alternative DNS name matching db.shop.svc found.']
    rejects: ['SubjectAlternativeName [ DNSName: db.shop.svc ]']
  - program: the JVM
    source: the strings of OpenJDK 17
    means: tls
    pattern: '[Kk]eystore (?:was tampered with, or )?password was incorrect'
    remedy: >-
      The password does not open the key store. Check that both come from the same Secret, and that the password has no trailing newline.
    matches: ['java.io.IOException: keystore password was incorrect']
    rejects: ['ssl.keystore.password = [hidden]']
  - program: the JVM
    source: the strings of OpenJDK 17
    means: tls
    pattern: 'the trustAnchors parameter must be non-empty'
    remedy: The trust store is missing, empty or opened without its password. Compare the path in the Java options with the mount.
    matches: ['java.security.InvalidAlgorithmParameterException: the trustAnchors parameter must be non-empty']
    rejects: ['Reloaded 140 trust certs']
  - program: the JVM
    source: the strings of OpenJDK 17
    means: tls
    pattern: 'SSLException: Unsupported or unrecognized SSL message'
    remedy: It speaks TLS to a port that answers in plain text. Correct the scheme or the port.
    matches: ['javax.net.ssl.SSLException: Unsupported or unrecognized SSL message']
    rejects: ['Ignore unsupported cipher suite: TLS_AES_128_CCM_SHA256']
  - program: the JVM
    source: the strings of OpenJDK 17
    means: bug
    pattern: 'A fatal error has been detected by the Java Runtime Environment'
    remedy: >-
      The JVM crashed in native code; the line after "Problematic frame" names the library. One built for glibc often does this in an
      Alpine image.
    matches: ['# A fatal error has been detected by the Java Runtime Environment:']
    rejects: ['Java Runtime Environment: OpenJDK 17.0.9']
  - program: the JVM
    source: the output of OpenJDK 17
    means: flag-unknown
    pattern: '^Unrecognized option: (?P<flag>-\S+)'
    remedy: >-
      This version of Java does not take the option. Options for the application belong after the jar's name, and each must be an item of
      its own in args.
    matches: ['Unrecognized option: --spring.profiles.active=prod']
    rejects: ['NOTE: Picked up JDK_JAVA_OPTIONS: --add-opens=java.base/java.lang=ALL-UNNAMED']
  - program: the JVM
    source: the output of OpenJDK 17
    means: image-incomplete
    pattern: '(?:^|Caused by: |thread "main" )java\.lang\.NoSuchMethodError: '
    remedy: >-
      Two libraries in the image are of versions that do not fit each other. Go back to the last image that worked, and align them in the
      build.
    matches: ['Exception in thread "main" java.lang.NoSuchMethodError: ''void com.example.Cart.add(int)''']
    rejects: ['DEBUG falling back after java.lang.NoSuchMethodException: com.example.Cart.add()']
