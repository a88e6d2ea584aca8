# .NET and ASP.NET Core.
signatures:
  - program: .NET
    source: the strings of .NET 10
    means: heap
    pattern: '\bSystem\.OutOfMemoryException(?::|'' was thrown)|^Out of memory\.$'
    remedy: >-
      In a container, .NET caps its heap at three quarters of the memory limit, unless GCHeapHardLimit says otherwise. Raise the limit; if
      it fills again, look for a leak.
    matches: ['Unhandled exception. System.OutOfMemoryException: Insufficient memory to continue the execution of the program.']
    rejects: ['Out of memory: Killed process 812 (dotnet)']
  - program: .NET
    source: the strings of .NET 10
    means: image-incomplete
    pattern: 'You must install or update \.NET to run this application'
    remedy: >-
      The application targets another version of .NET than the image has, or needs the aspnet image and is on the runtime one. The lines
      below name both.
    matches: ['You must install or update .NET to run this application.']
    rejects: ['Application started. Press Ctrl+C to shut down.']
  - program: .NET
    source: the strings of .NET 10
    means: image-incomplete
    pattern: 'The application (?:to execute does not exist: ''(?P<module>[^'']+)''|''(?P<module>[^'']+)'' does not exist)'
    remedy: >-
      The assembly is not at that path; the advice to install an SDK misleads. Check its name and case, and that no volume is mounted over
      the application's folder.
    matches: ["The application 'Shop.dll' does not exist."]
    rejects: ['Content root path: /app']
  - program: .NET
    source: the strings of .NET 10
    means: image-incomplete
    pattern: 'Couldn''t find a valid (?P<module>ICU) package installed on the system'
    remedy: Install ICU in the image, or set DOTNET_SYSTEM_GLOBALIZATION_INVARIANT to 1 if the application needs no cultures.
    matches: ["Process terminated. Couldn't find a valid ICU package installed on the system."]
    rejects: ['DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=false']
  - program: .NET
    source: the strings of .NET 10
    means: image-incomplete
    pattern: 'Could not load file or assembly ''(?P<module>[^,'']+)'
    remedy: The assembly was not published, or is there in another version. Publish one project into a clean folder, and rebuild the image.
    matches: ["Unhandled exception. System.IO.FileNotFoundException: Could not load file or assembly 'Npgsql, Version=8.0.0.0'."]
    rejects: ["Loaded assembly 'Npgsql, Version=8.0.0.0'"]
  - program: .NET
    source: the strings of .NET 10
    means: system-limit
    pattern: 'Failed to create CoreCLR, HRESULT: 0x|GC heap initialization failed with error'
    remedy: >-
      The runtime could not start. With a read-only root, mount an emptyDir at /tmp or set DOTNET_EnableDiagnostics to 0; the code
      0x8007000E means that it was refused memory.
    matches: ['Failed to create CoreCLR, HRESULT: 0x80004005']
    rejects: ['CORECLR_ENABLE_PROFILING=1']
  - program: .NET
    source: the strings of .NET 10
    means: config-invalid
    pattern: 'Failed to load configuration from file ''(?P<file>[^'']+)'''
    remedy: The file is not valid JSON; the inner exception gives the line. Correct it in the ConfigMap or Secret that is mounted there.
    matches: ["Unhandled exception. System.IO.InvalidDataException: Failed to load configuration from file '/app/appsettings.json'."]
    rejects: ['Hosting environment: Production']
  - program: .NET
    source: the strings of .NET 10
    means: config-invalid
    pattern: 'The configuration file ''(?P<file>[^'']+)'' was not found and is not optional'
    remedy: >-
      Compare the path with the mount and the ConfigMap's keys. Names are case-sensitive here, and the environment's name is often part of
      them.
    matches: ["System.IO.FileNotFoundException: The configuration file 'appsettings.Staging.json' was not found and is not optional."]
    rejects: ['Hosting environment: Staging']
  - program: .NET
    source: the strings of .NET 10
    means: value-invalid
    pattern: 'Failed to convert configuration value (?:''(?P<value>[^'']*)'' )?at ''(?P<key>[^'']+)'' to type'
    remedy: Correct this setting; as a variable, its name has two underscores for each colon.
    matches: ["System.InvalidOperationException: Failed to convert configuration value 'yes' at 'Cache:Enabled' to type 'System.Boolean'."]
    rejects: ["Overriding HTTP_PORTS '8080' and HTTPS_PORTS ''."]
  - program: .NET
    source: the strings of .NET 10
    means: value-invalid
    pattern: 'FormatException: The input string ''(?P<value>[^'']*)'' was not in a correct format'
    remedy: >-
      A value that should be a number is not. One that begins with tcp:// is a variable that Kubernetes sets for a Service of that name:
      set the variable yourself, or turn enableServiceLinks off.
    matches: ["Unhandled exception. System.FormatException: The input string 'tcp://10.96.0.5:80' was not in a correct format."]
    rejects: ['at System.Number.ThrowFormatException[TChar](ReadOnlySpan value)']
  - program: .NET
    source: the strings of .NET 10
    means: bug
    pattern: 'Unable to resolve service for type ''[^'']+'' while attempting to activate'
    remedy: >-
      A service is not registered. If the same image starts elsewhere, its registration depends on the environment's name or on a setting
      that is missing here.
    matches:
      - "System.InvalidOperationException: Unable to resolve service for type 'Shop.IMailer' while attempting to activate 'Shop.Checkout'."
    rejects: ['Unable to resolve service endpoint for payments']
  - program: .NET
    source: the strings of .NET 10
    means: tls
    pattern: 'The remote certificate is invalid (?:because of errors in the certificate chain|according to the validation procedure)'
    remedy: >-
      The server's certificate is not trusted, or is for another name. Mount its authority's certificate where SSL_CERT_FILE or
      SSL_CERT_DIR points.
    matches: ['AuthenticationException: The remote certificate is invalid because of errors in the certificate chain: UntrustedRoot']
    rejects: ['Failed to determine the https port for redirect.']
  - program: ASP.NET Core
    source: the strings of ASP.NET Core 10
    means: tls
    pattern: 'Unable to configure HTTPS endpoint\. No server certificate was specified'
    remedy: >-
      It is told to listen on HTTPS and has no certificate. Behind an ingress, leave only http in ASPNETCORE_URLS; otherwise mount a
      certificate and name it in Kestrel's settings.
    matches: ['System.InvalidOperationException: Unable to configure HTTPS endpoint. No server certificate was specified, and the default']
    rejects: ['Now listening on: https://[::]:8443']
  - program: ASP.NET Core
    source: the strings of ASP.NET Core 10
    means: host-rejected
    pattern: 'The host ''(?P<value>[^'']+)'' does not match an allowed host'
    remedy: The kubelet's probes send the pod's address as Host. Give the probe a Host header that is in AllowedHosts.
    matches: ["The host '10.42.0.7:8080' does not match an allowed host."]
    rejects: ['Wildcard detected, all requests with hosts will be allowed.']
