name: node-search
version: 1.0.0
