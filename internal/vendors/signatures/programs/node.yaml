# Node.js, npm and common frameworks.
signatures:
  - program: Node.js
    source: the strings of Node.js 22
    means: heap
    pattern: 'Allocation failed - JavaScript heap out of memory'
    remedy: >-
      V8 has reached its own ceiling. Set --max-old-space-size in NODE_OPTIONS to about three quarters of the container's limit, raising
      both if need be; if it fills again, look for a leak.
    matches: ['FATAL ERROR: Reached heap limit Allocation failed - JavaScript heap out of memory']
    rejects: ['NODE_OPTIONS=--max-old-space-size=512']
  - program: Node.js
    source: the strings of Node.js 22
    means: image-incomplete
    pattern: 'Error(?: \[ERR_MODULE_NOT_FOUND\])?: Cannot find (?:module|package) ''(?P<module>[^'']+)'''
    unless: '(?i)\bwarn|optional'
    remedy: >-
      The file or package is not in the image. Check that the build's output was copied, that the package is not only a development
      dependency, and that no volume hides the folder.
    matches:
      - "Error: Cannot find module '/app/dist/main.js'"
      - "Error [ERR_MODULE_NOT_FOUND]: Cannot find package 'express' imported from /app/server.js"
    rejects: ["WARN optional dependency skipped: Error: Cannot find module 'bufferutil'"]
  - program: Node.js
    source: the strings of Node.js 22
    means: image-incomplete
    pattern: 'NODE_MODULE_VERSION \d+\. This version of Node\.js requires'
    remedy: A native module was built for another version of Node.js. Install the dependencies in the same base image that runs them.
    matches: ['NODE_MODULE_VERSION 108. This version of Node.js requires']
    rejects: ['Node.js v22.11.0']
  - program: Node.js
    source: the strings of Node.js 22
    means: image-incomplete
    pattern: 'require\(\) of ES Module (?P<module>\S+).* not supported|SyntaxError: Cannot use import statement outside a module'
    remedy: >-
      The code mixes the two module systems in a way that this Node.js does not allow. Check that package.json is in the image, that the
      command runs the built output, and that no dependency moved to a new major version.
    matches: ['Error [ERR_REQUIRE_ESM]: require() of ES Module /app/node_modules/got/index.js from /app/a.js not supported.']
    rejects: ['ExperimentalWarning: CommonJS module /app/a.js is loading ES Module /app/b.js using require().']
  - program: Node.js
    source: the strings of Node.js 22
    means: flag-unknown
    pattern: 'node: (?:bad option: (?P<flag>\S+)|(?P<flag>\S+) is not allowed in NODE_OPTIONS)'
    remedy: This version of Node.js does not take the option there. Remove it; options for the application belong after the script's name.
    matches: ['node: --openssl-legacy-provider is not allowed in NODE_OPTIONS']
    rejects: ['Debugger listening on ws://127.0.0.1:9229/1f']
  - program: Node.js
    source: the strings of Node.js 22
    means: value-invalid
    pattern: 'should be >=? 0 and < 65536\. Received (?:type \w+ \(''?)?(?P<value>[^\s'')]*[^\s'').])'
    remedy: >-
      The port is not a number. Kubernetes sets NAME_PORT to a tcp:// address for each Service: set the variable yourself, or turn
      enableServiceLinks off.
    matches:
      - "RangeError [ERR_SOCKET_BAD_PORT]: Port should be >= 0 and < 65536. Received type string ('tcp://10.96.0.5:6379')."
      - 'RangeError [ERR_SOCKET_BAD_PORT]: options.port should be >= 0 and < 65536. Received NaN.'
    rejects: ['Server listening on port 3000']
  - program: Node.js
    source: the strings of Node.js 22
    means: tls
    pattern: 'Hostname/IP does not match certificate''s altnames'
    remedy: >-
      The server's certificate is not for the name that was dialled. Call it by a name in the certificate, or add the Service's name to
      the certificate.
    matches:
      - >-
        Error [ERR_TLS_CERT_ALTNAME_INVALID]: Hostname/IP does not match certificate's altnames: Host: db. is not in the cert's altnames:
        DNS:db.shop
    rejects: ["subjectaltname: 'DNS:db.shop'"]
  - program: Node.js
    source: the strings of Node.js 22
    means: tls
    pattern: 'Error: (?:self.signed certificate|unable to verify the first certificate|unable to get local issuer certificate)'
    remedy: >-
      Node.js does not trust the server's authority, and by default ignores the system's bundle. Mount the authority's certificate and
      name it in NODE_EXTRA_CA_CERTS.
    matches: ['Error: self-signed certificate in certificate chain']
    rejects: ['Generating a self-signed certificate']
  - program: Node.js
    source: the strings of Node.js 22
    means: bug
    pattern: 'This error originated either by throwing inside of an async function'
    unless: 'UnhandledPromiseRejectionWarning'
    remedy: A promise was rejected and nothing caught it, which ends the process. The reason at the end of the line is the real error.
    matches: ['[UnhandledPromiseRejection: This error originated either by throwing inside of an async function without a catch block']
    rejects:
      - >-
        (node:1) UnhandledPromiseRejectionWarning: This error originated either by throwing inside of an async function without a catch
        block
  - program: npm
    source: npm 9 lib/commands/run-script.js
    means: image-incomplete
    pattern: 'npm (?:ERR!|error) [Mm]issing script: "?(?P<module>[^\s"]+)'
    remedy: The package.json in the working directory has no such script. Correct the container's command or its working directory.
    matches: ['npm ERR! Missing script: "start"']
    rejects: ['> shop@1.0.0 start']
  - program: Node.js
    source: the output of Node.js 20
    means: value-invalid
    pattern: '^TypeError(?: \[ERR_INVALID_URL\])?: Invalid URL$'
    remedy: >-
      A URL is empty or malformed; the input is printed below the stack trace. Check that its variable is set, has a scheme and has no
      quotes around it.
    matches: ['TypeError: Invalid URL']
    rejects: ['GET /items 400 Invalid URL']
  - program: Next.js
    source: an excerpt of its source
    means: image-incomplete
    pattern: 'Could not find a production build in the ''(?P<module>[^'']+)'' directory'
    remedy: The build's output is not in the image, or a volume is mounted over it. Build in the image, and mount only the cache folder.
    matches: ["Error: Could not find a production build in the '.next' directory. Try building your app with 'next build'"]
    rejects: ['Creating an optimized production build ...']
  - program: NestJS
    source: an excerpt of its source
    means: bug
    pattern: 'Nest can''t resolve dependencies of the \w'
    remedy: >-
      A provider is not available in the module that needs it. If the same image starts elsewhere, a setting that switches it on is
      missing here.
    matches: ["ERROR [ExceptionHandler] Nest can't resolve dependencies of the CartService (?)."]
    rejects: ['LOG [InstanceLoader] CartModule dependencies initialized']
  - program: Prisma
    source: an excerpt of its client's source
    means: image-incomplete
    pattern: 'could not locate the Query Engine for runtime \\?"(?P<module>[\w.-]+)'
    remedy: >-
      The client was generated on another system than the image's. Generate it on the same base image, or add this runtime to
      binaryTargets.
    matches: ['PrismaClientInitializationError: Prisma Client could not locate the Query Engine for runtime "linux-musl-openssl-3.0.x".']
    rejects: ['Prisma schema loaded from prisma/schema.prisma']
