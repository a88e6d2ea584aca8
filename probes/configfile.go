package probes

import (
	"cmp"
	"maps"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/podmend/podmend/internal/cluster"
	"github.com/podmend/podmend/internal/finding"
	"github.com/podmend/podmend/internal/text/logtext"
)

func init() {
	register("config-file", "The container's last words object to a file that comes from a ConfigMap. Quotes the line.", configFile).
		sets("configMap", "the ConfigMap").sets("configKey", "the file's key in it").sets("configLine", "the number of the line")
}

// mountedFile is one key of a ConfigMap, where a container finds it.
type mountedFile struct{ configMap, key, path, text string }

func (q Query) mountedFiles(pod *corev1.Pod, container *corev1.Container) (files []mountedFile) {
	for _, mount := range container.VolumeMounts {
		add := func(configMap string, items []corev1.KeyToPath) {
			data := q.settingsIn(pod.Namespace, configMap).Data
			for _, key := range slices.Sorted(maps.Keys(data)) {
				name := key
				if len(items) > 0 {
					name = first(items, func(item corev1.KeyToPath) bool { return item.Key == key }).Path
				}
				if name != "" && (mount.SubPath == "" || mount.SubPath == name) {
					at := path.Join(mount.MountPath, strings.TrimPrefix(name, mount.SubPath))
					files = append(files, mountedFile{configMap, key, at, data[key]})
				}
			}
		}
		volume := volumeNamed(pod, mount.Name)
		if source := volume.ConfigMap; source != nil {
			add(source.Name, source.Items)
		}
		for _, source := range cmp.Or(volume.Projected, &corev1.ProjectedVolumeSource{}).Sources {
			if source.ConfigMap != nil {
				add(source.ConfigMap.Name, source.ConfigMap.Items)
			}
		}
	}
	return files
}

var lineWord = regexp.MustCompile(`(?i)\bline:? ?(\d+)`)

func configFile(q Query, pod *corev1.Pod) Result {
	return q.weighed(pod, func(block logtext.Block) Result {
		container, _ := q.container(pod)
		said, invalid := strings.Join(block.Lines, "\n"), q.Facts["meaning"] == "config-invalid"
		if !block.Complains || !invalid && !absolutePath.MatchString(said) {
			return no(q.spec(pod, "it objects to no file"))
		}
		files := q.mountedFiles(pod, container)
		meant := filter(files, func(file mountedFile) bool { return strings.Contains(said, file.path) })
		// A program may give the file's name alone, or none. One that gives another path means another file.
		if name := q.Facts["file"]; len(meant) == 0 && invalid && !path.IsAbs(name) {
			meant = filter(files, func(file mountedFile) bool {
				return strings.HasSuffix(file.path, "/"+path.Clean(name)) || name == "" && strings.Contains(file.text, q.Facts["key"])
			})
		}
		if len(meant) != 1 {
			return no(q.spec(pod, "no one ConfigMap is seen to hold a file that it objects to"))
		}
		number := q.lineMeant(meant[0], said)
		if number == 0 && !invalid {
			return no(q.spec(pod, "it objects to no line of %s", meant[0].path))
		}
		return q.quoteFile(pod, meant[0], number)
	})
}

// lineMeant gives the number of the line that a program objects to, or zero.
func (q Query) lineMeant(file mountedFile, said string) int {
	placed := regexp.MustCompile(regexp.QuoteMeta(path.Base(file.path)) + `:(\d+)`).FindStringSubmatch(said)
	number, _ := strconv.Atoi(q.Facts["lineNumber"])
	for _, groups := range [][]string{placed, lineWord.FindStringSubmatch(said)} {
		if number == 0 && groups != nil {
			number, _ = strconv.Atoi(groups[1])
		}
	}
	if key := q.Facts["key"]; number == 0 && key != "" {
		return slices.IndexFunc(strings.Split(file.text, "\n"), func(line string) bool { return mentionsWord(line, key) }) + 1
	}
	return number
}

func (q Query) quoteFile(pod *corev1.Pod, file mountedFile, number int) Result {
	holder, _ := cluster.ConfigMaps.Get(q.View, pod.Namespace, file.configMap)
	result := yes(q.spec(pod, "%s is key %s of ConfigMap %s", file.path, file.key, file.configMap)).
		with("configMap", file.configMap).with("configKey", file.key).only(finding.Likely)
	// The lines around a secret tell what it is, so the whole file is hidden first.
	lines := strings.Split(q.Secrets.Value(file.key, file.text), "\n")
	if number < 1 || number > len(lines) || len(lines) != strings.Count(file.text, "\n")+1 || strings.TrimSpace(lines[number-1]) == "" {
		return result
	}
	return result.and(q.spec(holder, "line %d of %s: %s", number, file.key, lines[number-1])).with("configLine", strconv.Itoa(number))
}
