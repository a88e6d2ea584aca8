package saved

import (
	"cmp"
	"fmt"
	"time"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/cluster/host"
	"github.com/podmend/podmend/internal/redact"
)

// hostName is the one file in the snapshot of a node.
const hostName = "podmend-host.json"

func (s *snapshot) writeHost() error {
	// In YAML, a mark between brackets would read as a list.
	plain := func(text string) string { return redact.Remark(text, func(string) string { return "REDACTED" }) }
	capture := s.view.Host().Hidden(func(text string) string { return plain(s.secrets.Text(text)) }, s.secrets.Arguments)
	for _, file := range capture.Files {
		if file.Text != "" {
			s.written.Files++
		}
	}
	return s.addJSON(hostName, capture)
}

func (in *input) readHost(f file, text []byte) error {
	if in.host != nil {
		return fmt.Errorf("%s: is a second saved host; give one at a time", f.name)
	}
	capture, err := host.Decode(text)
	if err != nil {
		return fmt.Errorf("%s: %w", f.name, err)
	}
	in.host = &capture
	return nil
}

func (in *input) hostSource(name string, options Options) (*Source, error) {
	if in.found > 0 {
		return nil, fmt.Errorf("%s: holds a saved host beside a cluster; give one at a time", name)
	}
	in.host.Time = cmp.Or(options.Now, in.host.Time)
	s := &Source{store: cluster.NewStore(cluster.Identity{Server: name, Mode: cluster.Saved})}
	h := host.Replay(*in.host)
	s.store.SetClock(func() time.Time { return h.Time })
	s.store.SetHost(h)
	return s, nil
}
