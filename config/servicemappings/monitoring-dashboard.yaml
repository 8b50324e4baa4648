apiVersion: pontoon.dev/v1alpha1
kind: ServiceMapping
metadata:
  name: monitoring-dashboard
spec:
  service: monitoring
  provider: {name: google}
  resources:
    - kind: MonitoringDashboard
      type: google_monitoring_dashboard
      id: projects/{{project}}/dashboards/{{dashboard_id}}
      name: dashboard_id
      list:
        url: https://monitoring.googleapis.com/v1/projects/{{project}}/dashboards
        sweep: true
      containers:
        project: {ref: true}
      fields:
        dashboard_id: {virtual: true}
        dashboard_json:
          document:
            inline: true
            omitZero: true
            fields:
              # Google returns the name with the project's number.
              dashboard_json.name: {template: "projects/{{project}}/dashboards/{{dashboard_id}}", createOnly: true}
              alertChart.name: {name: alertPolicyRef, ref: {kind: MonitoringAlertPolicy, attribute: externalRef}}
              incidentList.policyNames: {name: policyRefs, ref: {kind: MonitoringAlertPolicy, format: "alertPolicies/{{value}}"}}
              errorReportingPanel.projectNames: {name: projectRefs, refs: [{kind: Project, attribute: externalRef}]}
              logsPanel.resourceNames: {refs: [{kind: Project, attribute: externalRef}]}
              # JSON carries 64-bit integers as strings.
              gridLayout.columns: &int64 {type: integer, values: {"0": null}}
              weight: *int64
            shape:
              name: string
              displayName: string
              dashboardFilters: [{filterType: string, labelKey: string, stringValue: string, templateVariable: string}]
              gridLayout:
                columns: string
                widgets:
                  - &widget
                    id: string
                    title: string
                    alertChart: {name: string}
                    blank: {}
                    collapsibleGroup: {collapsed: boolean}
                    errorReportingPanel: {projectNames: [string], services: [string], versions: [string]}
                    incidentList: {monitoredResources: [{labels: map, type: string}], policyNames: [string]}
                    logsPanel: {filter: string, resourceNames: [string]}
                    sectionHeader: {dividerBelow: boolean, subtitle: string}
                    singleViewGroup: {}
                    text:
                      content: string
                      format: string
                      style:
                        backgroundColor: string
                        fontSize: string
                        horizontalAlignment: string
                        padding: string
                        pointerLocation: string
                        textColor: string
                        verticalAlignment: string
                    scorecard:
                      blankView: {}
                      gaugeView: {lowerBound: number, upperBound: number}
                      sparkChartView: {minAlignmentPeriod: string, sparkChartType: string}
                      thresholds: &thresholds [{color: string, direction: string, label: string, targetAxis: string, value: number}]
                      timeSeriesQuery: &query
                        outputFullDuration: boolean
                        prometheusQuery: string
                        timeSeriesQueryLanguage: string
                        unitOverride: string
                        timeSeriesFilter:
                          filter: string
                          aggregation: &aggregation
                            {alignmentPeriod: string, crossSeriesReducer: string, groupByFields: [string], perSeriesAligner: string}
                          secondaryAggregation: *aggregation
                          pickTimeSeriesFilter: &pick {direction: string, numTimeSeries: integer, rankingMethod: string}
                        timeSeriesFilterRatio:
                          numerator: &part {aggregation: *aggregation, filter: string}
                          denominator: *part
                          secondaryAggregation: *aggregation
                          pickTimeSeriesFilter: *pick
                    pieChart:
                      chartType: string
                      showLabels: boolean
                      dataSets: [{minAlignmentPeriod: string, sliceNameTemplate: string, timeSeriesQuery: *query}]
                    timeSeriesTable:
                      metricVisualization: string
                      columnSettings: [{column: string, visible: boolean}]
                      dataSets:
                        - {minAlignmentPeriod: string, tableDisplayOptions: {shownColumns: [string]}, tableTemplate: string, timeSeriesQuery: *query}
                    xyChart:
                      chartOptions: {mode: string}
                      dataSets:
                        - {legendTemplate: string, minAlignmentPeriod: string, plotType: string, targetAxis: string, timeSeriesQuery: *query}
                      thresholds: *thresholds
                      timeshiftDuration: string
                      xAxis: &axis {label: string, scale: string}
                      yAxis: *axis
                      y2Axis: *axis
              mosaicLayout:
                columns: integer
                tiles: [{xPos: integer, yPos: integer, width: integer, height: integer, widget: *widget}]
              rowLayout:
                rows: &lines [{weight: string, widgets: [*widget]}]
              columnLayout:
                columns: *lines
      status:
        etag: {from: etag, shape: string}
