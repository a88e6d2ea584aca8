# MinIO, and the answers of S3 that it shares.
signatures:
  - program: MinIO
    source: the strings of MinIO of January 2025
    means: value-invalid
    pattern: '(?P<variable>MINIO_ROOT_USER) length should be at least 3, and MINIO_ROOT_PASSWORD length at least 8'
    remedy: The root user or its password is too short. Lengthen it in the Secret.
    matches: ['HINT: MINIO_ROOT_USER length should be at least 3, and MINIO_ROOT_PASSWORD length at least 8 characters']
    rejects: ["WARN: Detected default credentials 'minioadmin:minioadmin'"]
  - program: MinIO
    source: the strings of MinIO of January 2025
    means: disk-full
    pattern: 'reached its minimum free (?:drive|disk) threshold'
    remedy: MinIO's volumes are nearly full. Expand their claims, or remove old objects and versions through its API.
    matches: ['XMinioStorageFull: Storage backend has reached its minimum free drive threshold. Please delete a few objects to proceed.']
    rejects: ['Status: 4 Online, 0 Offline.']
  - program: MinIO
    source: the strings of MinIO of January 2025
    means: membership
    pattern: 'Waiting for a minimum of \d+ (?:drives|disks) to come online'
    remedy: >-
      Too few of the servers reach each other. Check that all their pods can start at once and that the headless Service publishes pods
      that are not ready.
    matches: ['Waiting for a minimum of 2 drives to come online (elapsed 5m2s)']
    rejects: ['Waiting for all MinIO sub-systems to be initialize...']
  - program: MinIO
    source: the strings of MinIO of January 2025
    means: data-version
    pattern: 'Unknown xl (?:meta|header) version \d+'
    remedy: A newer MinIO wrote this data. Go back to that image.
    matches: ['Error: decodeXLHeaders: Unknown xl meta version 3']
    rejects: ['Formatting 1st pool, 1 set(s), 4 drives per set.']
  - program: MinIO
    source: the strings of MinIO of January 2025
    means: server-refuses
    pattern: '(?i)Access Key Id you provided does not exist in our records|The request signature we calculated does not match the signature you provided'
    remedy: >-
      The object store does not accept this key. Check the Secret for an old key or a trailing newline, and that the endpoint is the store
      that issued it.
    matches: ['InvalidAccessKeyId: The AWS Access Key Id you provided does not exist in our records.']
    rejects: ['Found credentials in environment variables.']
  - program: MinIO
    source: the strings of MinIO of January 2025
    means: server-refuses
    pattern: 'The specified bucket does not exist'
    remedy: Create the bucket, or correct its name or the endpoint.
    matches: ['NoSuchBucket: The specified bucket does not exist']
    rejects: ['Your previous request to create the named bucket succeeded and you already own it.']
  - program: MinIO
    source: the strings of MinIO of January 2025
    means: server-refuses
    pattern: 'The difference between the request time and the (?:server''s|current) time is too large'
    remedy: The node's clock and the store's differ by many minutes. Repair the node's time service.
    matches: ["RequestTimeTooSkewed: The difference between the request time and the server's time is too large."]
    rejects: ['request time 12ms']
