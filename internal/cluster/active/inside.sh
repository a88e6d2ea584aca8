# Usage: resolve HOST, or connect HOST PORT TRIES. It uses whichever tools the image has, and exits 127 if it has none.
has() { command -v "$1" >/dev/null 2>&1; }

if [ "$1" = resolve ]; then
  if has getent; then
    said=$(getent hosts "$2") && echo "found $said" || echo missing
  elif has python3; then
    said=$(python3 -c 'import socket,sys; print(socket.gethostbyname(sys.argv[1]))' "$2" 2>/dev/null) && echo "found $said" || echo missing
  elif has nc && nc --help 2>&1 | grep -q BusyBox; then
    # BusyBox's nslookup ignores the search path for a name with a dot. Its nc does not, and port 0 takes no connection.
    case $(nc -w 1 "$2" 0 2>&1 </dev/null) in *"bad address"*) echo missing ;; *) echo found ;; esac
  else
    exit 127
  fi
  exit
fi

if has bash && has timeout; then
  try() { timeout 2 bash -c ': </dev/tcp/$0/$1' "$1" "$2"; }
elif has nc && nc --help 2>&1 | grep -q -e '-z'; then
  try() { nc -v -z -w 2 "$1" "$2"; }
elif has nc && nc --help 2>&1 | grep -q BusyBox; then
  try() { nc -w 2 "$1" "$2" -e true; }
elif has python3; then
  try() { python3 -Sc 'import socket,sys; socket.create_connection((sys.argv[1], int(sys.argv[2])), 2)' "$1" "$2"; }
else
  exit 127
fi
left=$4
while [ "$left" -gt 0 ]; do
  left=$((left - 1))
  echo try
  if said=$(try "$2" "$3" 2>&1 </dev/null); then echo ok; else echo "failed $said"; fi
done
