package source

import (
	"encoding/json"
	"errors"
	"os"
)

// goImportFolder is the cache's folder for the hosts' answers, which lead an offline run to its copies.
const goImportFolder = "go-import"

func (o *Options) readGoImport(modulePath string) (GoImport, error) {
	path, err := keptPath(o.CacheDir, goImportFolder, modulePath)
	if err != nil {
		return GoImport{}, err
	}
	var found GoImport
	data, err := os.ReadFile(path)
	if err != nil || json.Unmarshal(data, &found) != nil || found.check() != nil {
		return GoImport{}, errors.New("the run is offline, and no earlier run has asked its host")
	}
	return found, nil
}

func (o *Options) keepGoImport(modulePath string, found GoImport) error {
	path, err := keptPath(o.CacheDir, goImportFolder, modulePath)
	if err != nil {
		return err
	}
	data, err := json.Marshal(found)
	if err != nil {
		return err
	}
	return keep(path, data)
}
